#include "strategy/flagship/movement/draw_paths.h"

#define PATH_COLOUR 0xFFFFFFE0U
#define RED_COST 4.0 // energy above the cheapest path's
#define DOT_RADIUS 3
enum { PATH_STRIDE = 2 };

static OlVec point_of(const OlPaths *paths, int path, int step) {
    return (OlVec){paths->x[step][path], paths->y[step][path]};
}

void ol_draw_candidates(const OlPaths *paths, OlCommand *command) {
    float least = paths->cost[0];
    for (int i = 1; i < OL_PATHS; i++) {
        least = ol_minf(least, paths->cost[i]);
    }
    ol_draw_part(command, "Ends of the paths that it weighs: green is best");
    for (int i = 0; i < OL_PATHS; i++) {
        ol_draw_disc(command, point_of(paths, i, paths->steps), DOT_RADIUS,
                     ol_heat_colour((paths->cost[i] - least) / RED_COST));
    }
}

void ol_draw_path(const OlPaths *paths, int path, OlCommand *command) {
    ol_draw_part(command, "Chosen path");
    for (int step = PATH_STRIDE; step <= paths->steps; step += PATH_STRIDE) {
        ol_draw_line(command, point_of(paths, path, step - PATH_STRIDE),
                     point_of(paths, path, step), PATH_COLOUR);
    }
}
