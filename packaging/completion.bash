# Completion for spume, in bash, and in zsh after `autoload bashcompinit && bashcompinit`.
# Commands, flags, choices and scenes come from the program itself.
_spume() {
    local spume=${COMP_WORDS[0]} command=${COMP_WORDS[1]}
    local word=${COMP_WORDS[COMP_CWORD]} previous=${COMP_WORDS[COMP_CWORD - 1]}
    local help form words
    if [ "$COMP_CWORD" -eq 1 ]; then
        words="--help --version $("$spume" --help | awk '/^  [a-z]/ && $1 != "spume" {print $1}')"
    else
        help=$("$spume" "$command" --help 2>/dev/null) || return
        form=$(awk -v flag="$previous" '$1 == flag && $2 ~ /^[A-Z]|\|/ {print $2}' <<<"$help")
        case $form:$word in
        FILE*) ;;
        *\|*:*) words=${form//|/ } words=${words%#*} ;;
        :-*) words=$(awk '/^  --/ {print $1}' <<<"$help") ;;
        :*) [[ $help != *SCENE[]\|\ ]* ]] || words=$("$spume" scenes | awk '{print $1}') ;;
        esac
    fi
    # With no match, the shell completes file names.
    COMPREPLY=($(compgen -W "$words" -- "$word"))
    if [ "$COMP_CWORD" -gt 1 ] && [ -z "$form" ] && [ ${#COMPREPLY[@]} -gt 0 ]; then
        local IFS=$'\n'
        COMPREPLY+=($(compgen -f -- "$word" | grep -E '\.(ya?ml|json)$'))
    fi
}
complete -o default -F _spume spume
