// A plan is one line of whole numbers, like a report:
//
//   outlast3 ROUND TURN, then X Y for that turn and every fourth after it, in millionths
#include "strategy/flagship/team/plans.h"

#include "strategy/core/reports.h"
#include "strategy/world/team.h"

#include <stdio.h>

static const char TAG[] = OL_REPORT_TAG "3";
enum { MAX_WAYPOINT_BYTES = 48 };
enum { SENDING_TURNS = 2, STALE_TURNS = 8 };

OlPlannedPath ol_planned_path(const OlPaths *paths, int path, int turn) {
    OlPlannedPath plan = {.turn = turn};
    for (int step = 0; step <= paths->steps; step += OL_PLAN_SPACING) {
        plan.waypoints[plan.count++] = (OlVec){paths->x[step][path], paths->y[step][path]};
    }
    return plan;
}

void ol_plan_send(const OlPlannedPath *plan, const OlWorld *world, OlCommand *command) {
    if (!ol_has_living_teammate(world) || world->turn % SENDING_TURNS != 0) {
        return;
    }
    char text[OL_MESSAGE_BYTES];
    int used = snprintf(text, sizeof text, "%s %d %d", TAG, world->round, plan->turn);
    for (int i = 0; i < plan->count && used + MAX_WAYPOINT_BYTES <= OL_MESSAGE_BYTES; i++) {
        used += snprintf(text + used, MAX_WAYPOINT_BYTES, " %lld %lld",
                         ol_millionths(plan->waypoints[i].x), ol_millionths(plan->waypoints[i].y));
    }
    ol_command_send(command, OL_NOBODY, text);
}

static void take_plan(OlPlans *plans, const OlWorld *world, const OlTeamMessage *message) {
    const char *text = ol_teammates_text(world, message, TAG);
    double pair[2];
    if (!text || !ol_read_fields(&text, pair, 2) || pair[0] != world->round || pair[1] < 1 ||
        pair[1] > world->turn) {
        return;
    }
    OlPlannedPath *plan = &plans->bots[ol_world_slot(world, message->peer) + 1];
    *plan = (OlPlannedPath){.turn = (int)pair[1]};
    while (plan->count < OL_PLAN_POINTS && ol_read_fields(&text, pair, 2)) {
        const OlVec waypoint = {pair[0] / OL_MILLION, pair[1] / OL_MILLION};
        plan->waypoints[plan->count++] = ol_nearest_inside(&world->rules, waypoint, 0);
    }
}

void ol_plans_receive(OlPlans *plans, const OlWorld *world, const OlObservation *observation) {
    for (int i = 0; i < observation->message_count; i++) {
        take_plan(plans, world, &observation->messages[i]);
    }
    for (OlPlannedPath *plan = plans->bots; plan <= plans->bots + world->contact_count; plan++) {
        if (world->new_round || world->turn - plan->turn > STALE_TURNS) {
            plan->count = 0;
        }
    }
}

OlVec ol_planned_position(const OlPlans *plans, const OlTracks *tracks, int bot, int turn) {
    const OlPlannedPath *plan = &plans->bots[bot];
    if (plan->count == 0) {
        return ol_position_of(tracks, bot, turn);
    }
    const double along =
        ol_clamp((double)(turn - plan->turn) / OL_PLAN_SPACING, 0, plan->count - 1);
    const OlVec from = plan->waypoints[(int)along], to = plan->waypoints[(int)ceil(along)];
    return ol_add(from, ol_scale(ol_sub(to, from), along - floor(along)));
}
