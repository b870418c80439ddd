// The bodies of the kernels, in plain C that a compiler can vectorise across paths or outputs.
// The including file defines KERNEL as the attributes that choose the instruction set.
#ifndef OUTLAST_FLAGSHIP_KERNELS_LOOPS_H
#define OUTLAST_FLAGSHIP_KERNELS_LOOPS_H

#include "strategy/flagship/kernels/kernels.h"

#define WALL_CLEARANCE 0.3F // beyond the bot's radius, for rounding and for turning while braking

// Most of a rectified layer is 0, so skipping those rows saves most of the work.
KERNEL static void multiply(const float *restrict weights, const float *restrict in, int inputs,
                            float *restrict out, int outputs) {
    for (int i = 0; i < inputs; i++) {
        if (in[i] != 0) {
            for (int j = 0; j < outputs; j++) {
                out[j] += weights[i * outputs + j] * in[i];
            }
        }
    }
}

KERNEL static void nudge(float *restrict weights, const float *restrict in, int inputs,
                         const float *restrict out, int outputs, float scale) {
    for (int i = 0; i < inputs; i++) {
        const float by = scale * in[i];
        if (by != 0) {
            for (int j = 0; j < outputs; j++) {
                weights[i * outputs + j] += by * out[j];
            }
        }
    }
}

KERNEL static void distances(const int8_t *restrict keys, int blocks, const float *restrict query,
                             const float *restrict weights, int dimensions, float *restrict out) {
    for (int block = 0; block < blocks; block++) {
        float sums[OL_KEY_BLOCK] = {0};
        for (int i = 0; i < dimensions; i++) {
            const int8_t *row = keys + (block * dimensions + i) * OL_KEY_BLOCK;
            if (weights[i] > 0) {
                for (int lane = 0; lane < OL_KEY_BLOCK; lane++) {
                    const float apart = (float)row[lane] - query[i];
                    sums[lane] += weights[i] * apart * apart;
                }
            }
        }
        memcpy(out + block * OL_KEY_BLOCK, sums, sizeof sums);
    }
}

// The rule book as numbers: a switch is 0 or 1, so that the loop over paths has no branch.
typedef struct Handling {
    float instant_stop, halving_reverse, turns_first;
    float brakes_through_zero, halving_stop, halving_ends_at_zero;
    float half_width, half_height; // of the arena
    float wall_cost;
} Handling;

// ol_next_speed, without branches.
static inline float next_speed(Handling rules, float speed, float target) {
    const float sign = speed < 0 ? -1.0F : 1.0F;
    const float now = sign * speed;
    const float wanted = sign * target;
    const float onward = now + ol_clampf(wanted - now, -(float)OL_BRAKING, (float)OL_ACCELERATION);
    const float reversed = now / (float)OL_BRAKING - 1;
    const float braked =
        now > (float)OL_BRAKING ? now - (float)OL_BRAKING : ol_maxf(reversed, wanted);
    const float halved = rules.halving_ends_at_zero > 0 ? ol_maxf(reversed, 0) : reversed;
    const float stopping = now * rules.halving_stop > 0 ? halved : onward;
    const float backward = now * rules.halving_reverse > 0 ? halved : braked;
    const float slowing = wanted == 0 ? stopping : backward;
    const float next = ol_maxf(wanted, rules.brakes_through_zero) > 0 ? onward : slowing;
    return sign * (wanted == 0 ? next * (1 - rules.instant_stop) : next);
}

// How far a bot at this point would reach into a wall; negative when it is clear.
static inline float wall_overlap(Handling rules, float x, float y) {
    return (float)OL_BOT_RADIUS + ol_maxf(fabsf(x - rules.half_width) - rules.half_width,
                                          fabsf(y - rules.half_height) - rules.half_height);
}

// One turn of every path: ol_drive, with a driver who follows the plan and brakes before walls.
KERNEL static void drive_step(OlPaths *restrict paths, Handling rules, int step,
                              float *restrict headings, float *restrict speeds,
                              float *restrict targets, float *restrict turns) {
    const float pi = (float)OL_PI;
    for (int i = 0; i < OL_PATHS; i++) {
        float course = paths->course[0][i];
        float pace = paths->pace[0][i];
        for (int leg = 1; leg < OL_LEGS; leg++) {
            const float later_course = paths->course[leg][i];
            const float later_pace = paths->pace[leg][i];
            course = (float)step >= paths->until[leg - 1][i] ? later_course : course;
            pace = (float)step >= paths->until[leg - 1][i] ? later_pace : pace;
        }
        // An odd number of half turns away, the course is best driven in reverse.
        const int half_turns = (int)((course - headings[i]) / pi + 64.5F) - 64;
        const float off_course = course - headings[i] - (float)half_turns * pi;
        const float wanted = pace * (float)(1 - 2 * (half_turns & 1));

        const float x = paths->x[step][i], y = paths->y[step][i];
        const float dx = paths->dx[step][i], dy = paths->dy[step][i];
        const float free_speed = next_speed(rules, speeds[i], wanted);
        const float to_halt = free_speed * (1 + (1 - rules.instant_stop) * fabsf(free_speed) / 4);
        const float overlap = wall_overlap(rules, x + dx * to_halt, y + dy * to_halt);
        const float target = overlap > -WALL_CLEARANCE ? 0 : wanted;
        const float speed = next_speed(rules, speeds[i], target);

        const float limiting = rules.turns_first * speeds[i] + (1 - rules.turns_first) * speed;
        const float limit = (10 - 0.75F * fabsf(limiting)) * (float)OL_DEGREE;
        const float turn = ol_clampf(off_course, -limit, limit);
        const float sine = turn * (1 - turn * turn * (1.0F / 6 - turn * turn * (1.0F / 120)));
        const float cosine = 1 - turn * turn * (0.5F - turn * turn * (1.0F / 24));
        const float next_dx = dx * cosine - dy * sine, next_dy = dx * sine + dy * cosine;
        const float next_x = x + speed * (dx + rules.turns_first * (next_dx - dx));
        const float next_y = y + speed * (dy + rules.turns_first * (next_dy - dy));

        paths->x[step + 1][i] = next_x;
        paths->y[step + 1][i] = next_y;
        paths->dx[step + 1][i] = next_dx;
        paths->dy[step + 1][i] = next_dy;
        paths->cost[i] += wall_overlap(rules, next_x, next_y) > 0 ? rules.wall_cost : 0;
        headings[i] += turn;
        speeds[i] = speed;
        targets[i] = target;
        turns[i] = turn;
    }
}

KERNEL static void drive(OlPaths *restrict paths, const OlRules *rules, OlBody start,
                         float wall_cost) {
    const Handling handling = {.instant_stop = rules->instant_stop,
                               .halving_reverse = rules->halving_reverse,
                               .turns_first = rules->turns_before_moving,
                               .brakes_through_zero = rules->brakes_through_zero,
                               .halving_stop = rules->halving_stop,
                               .halving_ends_at_zero = rules->halving_ends_at_zero,
                               .half_width = (float)rules->width / 2,
                               .half_height = (float)rules->height / 2,
                               .wall_cost = wall_cost};
    const OlVec facing = ol_direction(start.heading);
    float headings[OL_PATHS], speeds[OL_PATHS], targets[OL_PATHS], turns[OL_PATHS];
    for (int i = 0; i < OL_PATHS; i++) {
        paths->x[0][i] = (float)start.position.x;
        paths->y[0][i] = (float)start.position.y;
        paths->dx[0][i] = (float)facing.x;
        paths->dy[0][i] = (float)facing.y;
        paths->cost[i] = 0;
        headings[i] = (float)start.heading;
        speeds[i] = (float)start.speed;
    }
    for (int step = 0; step < paths->steps; step++) {
        drive_step(paths, handling, step, headings, speeds, targets, turns);
        if (step == 0) {
            memcpy(paths->first_speed, targets, sizeof targets);
            memcpy(paths->first_turn, turns, sizeof turns);
        }
    }
}

static inline float chance_below(const OlWaveFront *wave, float angle) {
    return ol_sum_below(wave->below, wave->sector + angle * (float)(OL_SECTORS / OL_TAU));
}

// Finds every angle that the bot covers while the wave crosses it, then the chance of those angles.
KERNEL static void add_wave(OlPaths *restrict paths, const OlWaveFront *restrict wave) {
    float low[OL_PATHS], high[OL_PATHS];
    for (int i = 0; i < OL_PATHS; i++) {
        low[i] = (float)OL_PI;
        high[i] = (float)-OL_PI;
    }
    int ahead = 1; // some path has yet to be passed
    for (int step = wave->first; step <= wave->last && ahead; step++) {
        ahead = 0;
        const float inner = wave->radius + (float)step * wave->speed;
        // A wave that is still on its way when the paths end meets them at their ends.
        const float outer = step == paths->steps ? 1e9F : inner + wave->speed;
        for (int i = 0; i < OL_PATHS; i++) {
            const float x = paths->x[step][i] - wave->x, y = paths->y[step][i] - wave->y;
            const float distance = sqrtf(x * x + y * y + 1);
            const float per_unit = 1 / distance;
            const float gap = ol_maxf(ol_maxf(inner - distance, distance - outer), 0);
            ahead |= distance + wave->bot_radius > inner + wave->speed - (float)OL_MAX_SPEED;
            const float chord_squared = wave->bot_radius * wave->bot_radius - gap * gap;
            const float half = sqrtf(ol_maxf(chord_squared, 0)) * per_unit;
            const float sine = (wave->dx * y - wave->dy * x) * per_unit;
            const float angle = sine * (1 + sine * sine * (1.0F / 6 + sine * sine * 0.1F));
            low[i] = ol_minf(low[i], chord_squared > 0 ? angle - half : (float)OL_PI);
            high[i] = ol_maxf(high[i], chord_squared > 0 ? angle + half : (float)-OL_PI);
        }
    }
    for (int i = 0; i < OL_PATHS; i++) {
        const float chance = chance_below(wave, high[i]) - chance_below(wave, low[i]);
        paths->cost[i] += wave->cost * ol_maxf(chance, 0);
    }
    memcpy(paths->low, low, sizeof low);
    memcpy(paths->high, high, sizeof high);
}

KERNEL static void add_obstacle(OlPaths *restrict paths, const OlObstacle *restrict obstacle) {
    const float per_area = 1 / (obstacle->reach * obstacle->reach);
    for (int step = obstacle->first; step <= obstacle->last; step++) {
        const float centre_x = obstacle->x + obstacle->vx * (float)step;
        const float centre_y = obstacle->y + obstacle->vy * (float)step;
        for (int i = 0; i < OL_PATHS; i++) {
            const float x = paths->x[step][i] - centre_x, y = paths->y[step][i] - centre_y;
            const float depth = ol_maxf(1 - (x * x + y * y) * per_area, 0);
            paths->cost[i] += obstacle->cost * depth * depth;
        }
    }
}

// Each path's OlSpot.
typedef struct Spots {
    float x[OL_PATHS], y[OL_PATHS], dx[OL_PATHS], dy[OL_PATHS];
    float nearest[OL_PATHS], second[OL_PATHS], pressure[OL_PATHS];
} Spots;

static inline OlSpot spot_of(const Spots *spots, int i) {
    return (OlSpot){spots->x[i],       spots->y[i],      spots->dx[i],      spots->dy[i],
                    spots->nearest[i], spots->second[i], spots->pressure[i]};
}

static inline void set_spot(Spots *spots, int i, OlSpot spot) {
    spots->x[i] = spot.x;
    spots->y[i] = spot.y;
    spots->dx[i] = spot.dx;
    spots->dy[i] = spot.dy;
    spots->nearest[i] = spot.nearest;
    spots->second[i] = spot.second;
    spots->pressure[i] = spot.pressure;
}

// The hazard network, turned on its side: one lane is one path. It adds each output's exponential.
KERNEL static void add_hazard(float (*restrict sums)[OL_PATHS], const Spots *restrict spots,
                              const OlHazardEnemy *restrict enemy, const OlNetwork *network) {
    const float *restrict weights = network->weights[0];
    const float *restrict second = network->weights[1], *restrict second_bias = network->biases[1];
    float inputs[OL_SPOT_INPUTS * OL_PATHS], outputs[OL_HAZARD_OUTPUTS][OL_PATHS] = {{0}};
    float fixed[OL_HAZARD_HIDDEN];
    memcpy(fixed, network->biases[0], sizeof fixed);
    multiply(weights + OL_FIRST_FIXED_INPUT * OL_HAZARD_HIDDEN, enemy->fixed, OL_FIXED_INPUTS,
             fixed, OL_HAZARD_HIDDEN);
    multiply(weights + OL_FIRST_CHARACTER_INPUT * OL_HAZARD_HIDDEN, enemy->character,
             OL_CHARACTER_INPUTS, fixed, OL_HAZARD_HIDDEN);
    for (int i = 0; i < OL_PATHS; i++) {
        ol_spot_inputs(enemy, spot_of(spots, i), inputs + i, OL_PATHS);
    }
    for (int unit = 0; unit < OL_HAZARD_HIDDEN; unit++) {
        float row[OL_SPOT_INPUTS];
        for (int input = 0; input < OL_SPOT_INPUTS; input++) {
            row[input] = weights[OL_SPOT_PLACES[input] * OL_HAZARD_HIDDEN + unit];
        }
        for (int i = 0; i < OL_PATHS; i++) {
            float sum = fixed[unit];
            for (int input = 0; input < OL_SPOT_INPUTS; input++) {
                sum += row[input] * inputs[input * OL_PATHS + i];
            }
            for (int output = 0; output < OL_HAZARD_OUTPUTS; output++) {
                outputs[output][i] += second[unit * OL_BLOCK + output] * ol_maxf(sum, 0);
            }
        }
    }
    for (int output = 0; output < OL_HAZARD_OUTPUTS; output++) {
        for (int i = 0; i < OL_PATHS; i++) {
            sums[output][i] += ol_expf(second_bias[output] + outputs[output][i]);
        }
    }
}

KERNEL static void add_hazards(OlPaths *restrict paths, int step, const OlHazards *restrict hazards,
                               float share) {
    Spots spots;
    for (int i = 0; i < OL_PATHS; i++) {
        set_spot(&spots, i,
                 ol_lonely_spot(paths->x[step][i], paths->y[step][i], paths->dx[step][i],
                                paths->dy[step][i]));
    }
    for (int enemy = 0; enemy < hazards->count; enemy++) {
        for (int i = 0; i < OL_PATHS; i++) {
            set_spot(&spots, i, ol_crowd_spot(spot_of(&spots, i), &hazards->enemies[enemy]));
        }
    }
    float sums[OL_HAZARD_OUTPUTS][OL_PATHS] = {{0}};
    for (int enemy = 0; enemy < hazards->count; enemy++) {
        add_hazard(sums, &spots, &hazards->enemies[enemy], hazards->network);
    }
    for (int i = 0; i < OL_PATHS; i++) {
        const float dealt = sums[OL_HAZARD_DEALT][i] / (1 + sums[OL_HAZARD_CLAIM][i]);
        paths->cost[i] +=
            share * (hazards->per_taken * sums[OL_HAZARD_TAKEN][i] + hazards->per_dealt * dealt);
    }
}

#define ALL_KERNELS                                                                                \
    { multiply, nudge, distances, drive, add_wave, add_obstacle, add_hazards }

#endif
