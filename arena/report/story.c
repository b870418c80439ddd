#include "story.h"

#include "arena/common/memory.h"

#include <stdlib.h>

static const double PATH_STEP = 12; // between kept points: a few pixels in the picture

static void append(OlLine *line, OlVec point) {
    line->points = ol_grow(line->points, line->count, sizeof *line->points);
    line->points[line->count++] = point;
}

// The last point is always the present one. It stays once it is far enough from the one before.
static void extend_path(OlLine *path, OlVec position) {
    const int last = path->count - 1;
    if (last >= 1 && ol_distance(path->points[last - 1], path->points[last]) < PATH_STEP) {
        path->count--;
    }
    append(path, position);
}

static void extend_energy(OlLine *line, int turn, double energy) {
    const int last = line->count - 1;
    if (last >= 1 && line->points[last].y == energy && line->points[last - 1].y == energy) {
        line->count--;
    }
    append(line, (OlVec){turn, energy});
}

static OlLife *life_of(OlStory *story, int id) {
    const int bot = ol_roster_find_bot(&story->roster, id);
    return bot < 0 ? NULL : &story->lives[bot];
}

static OlShot *shot_of(OlStory *story, const OlBullet *bullet) {
    OlLife *owner = life_of(story, bullet->owner);
    for (int i = owner ? owner->shot_count - 1 : -1; i >= 0; i--) {
        if (owner->shots[i].bullet_id == bullet->id) {
            return &owner->shots[i];
        }
    }
    return NULL;
}

static void follow_bullet(OlStory *story, const OlBullet *bullet) {
    OlShot *shot = shot_of(story, bullet);
    if (shot && !shot->hit) {
        shot->to = bullet->position;
    }
}

static void add_shot(OlStory *story, const OlBullet *bullet) {
    OlLife *owner = life_of(story, bullet->owner);
    if (owner) {
        owner->shots = ol_grow(owner->shots, owner->shot_count, sizeof *owner->shots);
        owner->shots[owner->shot_count++] =
            (OlShot){bullet->id, bullet->position, bullet->position, false};
    }
}

static void blame(OlStory *story, OlLife *victim, int attacker_id) {
    victim->hit_by = ol_roster_find_bot(&story->roster, attacker_id);
    victim->hit_turn = story->turns;
}

static void add_event(OlStory *story, const OlEvent *event) {
    OlLife *victim = life_of(story, event->victim);
    if (event->type == OL_EVENT_BULLET_HIT_WALL) {
        follow_bullet(story, &event->bullet);
    } else if (event->type == OL_EVENT_BULLET_HIT_BOT && victim) {
        blame(story, victim, event->bullet.owner);
        OlShot *shot = shot_of(story, &event->bullet);
        if (shot && !shot->hit && victim->path.count > 0) {
            shot->hit = true;
            shot->to = victim->path.points[victim->path.count - 1];
            life_of(story, event->bullet.owner)->hit_count++;
        }
    } else if (event->type == OL_EVENT_BOT_HIT_BOT && victim) {
        blame(story, victim, event->bot);
    } else if (event->type == OL_EVENT_BOT_DEATH && victim) {
        victim->died = true;
        victim->last_turn = story->turns;
    }
}

void ol_story_add_turn(OlStory *story, const OlTurnRecord *turn) {
    story->round = turn->round;
    story->turns = turn->turn;
    for (int i = 0; i < turn->bot_count; i++) {
        OlLife *life = life_of(story, turn->bots[i].id);
        if (life && !life->died) {
            extend_path(&life->path, turn->bots[i].state.body.position);
            extend_energy(&life->energy, turn->turn, ol_max(turn->bots[i].state.energy, 0));
            life->last_turn = turn->turn;
        }
    }
    // Events come in no order, and a bullet can hit on the turn that it is fired.
    for (int i = 0; i < turn->event_count; i++) {
        if (turn->events[i].type == OL_EVENT_BULLET_FIRED) {
            add_shot(story, &turn->events[i].bullet);
        }
    }
    for (int i = 0; i < turn->bullet_count; i++) {
        follow_bullet(story, &turn->bullets[i]);
    }
    for (int i = 0; i < turn->event_count; i++) {
        add_event(story, &turn->events[i]);
    }
}

void ol_story_clear(OlStory *story) {
    for (int i = 0; i < OL_MAX_BOTS; i++) {
        free(story->lives[i].path.points);
        free(story->lives[i].energy.points);
        free(story->lives[i].shots);
        story->lives[i] = (OlLife){0};
    }
    story->round = story->turns = 0;
}
