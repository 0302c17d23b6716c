// What a pass of src/physics needs besides the dialect: its fields, and ways to report.
#include "sim/colliders.glsl"

uint self_index;
vec4 own_totals = vec4(0.0);

#define READ1(name) load_##name(self_index)
#define READ4(name) load_##name(self_index)
#define GATHER1(name, j) load_##name(j)
#define GATHER4(name, j) load_##name(j)
#define WRITE1(name, value) store_##name(self_index, value)
#define WRITE4(name, value) store_##name(self_index, value)
#define WRITE_W(name, value) store_w_##name(self_index, value)
// Slopes are computed again, since a GPU has far more arithmetic than bandwidth.
#define NEXT_SWEEP(j, bond)
#define KEEP_PAIR(pair, j)
#define KEPT_SLOPE(j, computed) (computed)
#define MAY_BE_BY_SOLID true
#define PROFILE(index) boundary.profile[index]
#define COLLIDER collider_at
#define ROWS load_rows
#define LOAD load_load
#define VOLUME(index) load_volumes(uint(index))
#define VOLUME_ROW(index) vec3(VOLUME(index), VOLUME((index) + 1), VOLUME((index) + 2))
#define TOTALS(x, y, z, w) own_totals = vec4(x, y, z, w)
#define MOVED_BY note_move
#define REMOVE_IF(selected) if (selected) { note_removal(); store_id(self_index, REMOVED_ID); }
#define ADD_LOAD add_load

#ifdef HAS_moves
#include "sim/moves.glsl"
#else
#define clear_moves()
#define note_move(offset)
#define note_removal()
#define report_moves()
#endif

#ifdef HAS_starts
#include "sim/neighbours.glsl"
#else
#define FOR_NEIGHBOURS(j) for (uint j = 0u; j < 0u; j++)
#endif
#define FOR_MIRRORED(j, by_planes) FOR_NEIGHBOURS(j)

// Integer sums do not depend on the order of the atomics. Each is split over two words, since
// GL 4.3 has none wider than 32 bits.
void add_load(int body, vec3 force, vec3 torque) {
#ifdef HAS_tally
    torque /= collider_at(body).pivot.w;
    for (int k = 0; k < 6; k++) {
        float part = (k < 3 ? force[k % 3] : torque[k % 3]) / params.load_unit;
        int units = int(round(clamp(part, -1e9, 1e9)));
        atomicAdd(tally_values[12 * body + 2 * k], uint(units >> 12));
        atomicAdd(tally_values[12 * body + 2 * k + 1], uint(units & 0xfff));
    }
#endif
}
