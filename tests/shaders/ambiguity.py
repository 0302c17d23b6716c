"""Finds legal GLSL that NVIDIA's compiler refuses, in the reference compiler's parse tree.

An integer given to a float built-in, as in `clamp(x, 0, 1)`, is ambiguous there between float and
double (error C1101). The reference compiler converts it without a trace. So each shader is first
given a prototype for every such call: an exact match wins, and shows in the tree by its name.
An unsigned value shifted by a signed count is refused too (error C7011).
"""
import itertools
import re
import subprocess

# Each built-in's forms. V is a float or a vector of floats, S a float, and B a bool of V's size.
FORMS = {
    "V": "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log exp2 "
         "log2 sqrt inversesqrt abs sign floor trunc round roundEven ceil fract isnan isinf length "
         "normalize",
    "VV": "atan pow mod min max step distance dot cross reflect lessThan lessThanEqual greaterThan "
          "greaterThanEqual equal notEqual",
    "VS": "mod min max",
    "SV": "step",
    "VVV": "clamp mix smoothstep fma faceforward",
    "VSS": "clamp",
    "SSV": "smoothstep",
    "VVS": "mix refract",
    "VVB": "mix",
}
# These are also built in for arguments that are all int, or all uint, as is mix() with a bool.
ALSO_WHOLE = ("abs sign min max clamp lessThan lessThanEqual greaterThan greaterThanEqual equal "
              "notEqual").split()
VECTORS = {"float": "vec", "int": "ivec", "uint": "uvec", "bool": "bvec"}

NODE = re.compile(r"^(\d+:[\d?]+) ( *)(.*)$", re.MULTILINE)


def prototypes(names):
    for form, functions in FORMS.items():
        choices = [["bool"] if letter == "B" else ["float", "int", "uint"] for letter in form]
        for name, size, bases in itertools.product(names.intersection(functions.split()),
                                                   range(1, 5), itertools.product(*choices)):
            kinds = set(bases) - {"bool"}
            if kinds == {"float"} or (len(kinds) == 1 and (name in ALSO_WHOLE or "B" in form)):
                continue
            types = [base if letter == "S" or size == 1 else f"{VECTORS[base]}{size}"
                     for letter, base in zip(form, bases)]
            yield f"{result_type(name, size)} {name}({', '.join(types)});"


def result_type(name, size):
    if name in ("length", "distance", "dot"):
        return "float"
    base = "bool" if re.search("^is|Than|qual", name) else "float"
    return base if size == 1 else f"{VECTORS[base]}{size}"


def is_unsigned(node):
    return re.search(r"\buint\)*$", node) is not None


def operands(nodes, index):
    """A constant's type is on the line after it."""
    depth = len(nodes[index][1]) + 2
    for at in range(index + 1, len(nodes)):
        _, indent, node = nodes[at]
        if len(indent) < depth:
            return
        if len(indent) == depth:
            yield nodes[at + 1][2] if node.startswith("Constant:") else node


def lines_by_place(text):
    """A place is "file:line", as the #line directives count."""
    lines, file, number = {}, "0", 1
    for line in text.splitlines():
        lines[f"{file}:{number}"] = line.strip()
        directive = re.match(r"#line (\d+) (\d+)", line)
        file, number = (directive[2], int(directive[1])) if directive else (file, number + 1)
    return lines


def faults(stage, text):
    """A set of messages, each with the line at fault."""
    version, rest = text.split("\n", 1)
    declared = " ".join(sorted(set(prototypes(set(re.findall(r"\w+", text))))))
    tree = subprocess.run(["glslangValidator", "--stdin", "-S", stage, "-i"], text=True,
                          input=f"{version}\n{declared}\n#line 2\n{rest}",
                          capture_output=True).stdout
    nodes = NODE.findall(tree)
    found = set(re.findall(r"^ERROR: (\d+:\d+): (.*)$", tree, re.MULTILINE))
    built_in = set(" ".join(FORMS.values()).split())
    for index, (place, _, node) in enumerate(nodes):
        call = re.match(r"Function Call: (\w+)\(", node)
        if call and call[1] in built_in:
            found.add((place, f"an integer is given to {call[1]}()"))
        if re.match(r"(left|right)[- ]shift", node):
            value, count = operands(nodes, index)
            if is_unsigned(value) and not is_unsigned(count):
                found.add((place, "an unsigned value is shifted by a signed count"))
    if not nodes:
        found.add((tree, "there is no parse tree"))
    lines = lines_by_place(text)
    return {f"{what}: {lines.get(place, place)}" for place, what in found}
