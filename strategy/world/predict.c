#include "strategy/world/predict.h"

enum {
    MAX_CATCH_UP = 30, // turns; an older course says nothing of the present
    MAX_FLIGHT = 200,  // turns
};

typedef struct Course {
    OlVec position;
    OlVec step; // the next one
    OlVec turn; // the rotation from one step to the next
} Course;

// False, without moving, if the step would leave the arena.
static bool advance(const OlRules *rules, Course *course) {
    const double along_the_wall = OL_BOT_RADIUS - 0.5; // rounding must not stop a bot that hugs it
    const OlVec next = ol_add(course->position, course->step);
    if (!ol_inside(rules, next, along_the_wall)) {
        return false;
    }
    course->position = next;
    course->step = ol_rotate(course->step, course->turn);
    return true;
}

static Course course_of(const OlWorld *world, const OlContact *contact, int turns_ahead) {
    const OlBody body = contact->latest.body;
    const double speed = contact->energy > OL_DISABLED_ENERGY ? body.speed : 0;
    Course course = {body.position, ol_scale(ol_direction(body.heading), speed),
                     ol_direction(contact->turn_rate)};
    if (world->rules.turns_before_moving) {
        course.step = ol_rotate(course.step, course.turn);
    }
    const int age = ol_age(world, contact);
    int turns = (age < MAX_CATCH_UP ? age : MAX_CATCH_UP) + turns_ahead;
    while (turns > 0 && advance(&world->rules, &course)) {
        turns--;
    }
    return course;
}

OlVec ol_predict_position(const OlWorld *world, const OlContact *contact, int turns_ahead) {
    return course_of(world, contact, turns_ahead).position;
}

OlIntercept ol_predict_intercept(const OlWorld *world, const OlContact *contact, OlVec muzzle,
                                 int delay, double bullet_speed) {
    Course course = course_of(world, contact, delay);
    int moves = 0;
    while (moves < MAX_FLIGHT) {
        if (!advance(&world->rules, &course)) {
            return (OlIntercept){course.position, moves, true};
        }
        moves++;
        // After k moves the bullet's stretch ends k + 1 steps out. Let it bite, not just touch.
        const double reach = (moves + 1) * bullet_speed + OL_BOT_RADIUS / 2;
        if (ol_distance_squared(muzzle, course.position) <= reach * reach) {
            break;
        }
    }
    return (OlIntercept){course.position, moves, false};
}
