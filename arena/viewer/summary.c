#include "summary.h"

#include "arena/system/memory.h"

#include <stdio.h>
#include <stdlib.h>

static const double PATH_STEP = 12; // between kept points: a few pixels in the picture

// What one turn's events say of one bot.
typedef struct TurnEffects {
    double fired, bullets, gained;
    bool hit_wall, collided;
} TurnEffects;

static void append(OlPolyline *line, OlVec point) {
    line->points = ol_grow(line->points, line->count, sizeof *line->points);
    line->points[line->count++] = point;
}

static OlVec last_point(const OlPolyline *line) { return line->points[line->count - 1]; }

// The last point is always the present one. It stays once it is far enough from the one before.
static void extend_path(OlPolyline *path, OlVec position) {
    const int last = path->count - 1;
    if (last >= 1 && ol_distance(path->points[last - 1], path->points[last]) < PATH_STEP) {
        path->count--;
    }
    append(path, position);
}

static void extend_energy(OlPolyline *line, int turn, double energy) {
    const int last = line->count - 1;
    if (last >= 1 && line->points[last].y == energy && line->points[last - 1].y == energy) {
        line->count--;
    }
    append(line, (OlVec){turn, energy});
}

static int index_of(const OlRoundSummary *summary, int id) {
    return ol_roster_find_bot(&summary->roster, id);
}

static bool are_enemies(const OlRoundSummary *summary, int one, int other) {
    return summary->roster.bot_sides[one] != summary->roster.bot_sides[other];
}

static OlBulletPath *find_shot(const OlBotSummary *owner, int bullet_id) {
    for (int i = owner->shot_count - 1; i >= 0; i--) {
        if (owner->shots[i].bullet_id == bullet_id) {
            return &owner->shots[i];
        }
    }
    return NULL;
}

static void follow_bullet(OlRoundSummary *summary, const OlBullet *bullet) {
    const int owner = index_of(summary, bullet->owner);
    OlBulletPath *shot = owner < 0 ? NULL : find_shot(&summary->bots[owner], bullet->id);
    if (!shot || shot->hit) {
        return;
    }
    shot->to = bullet->position;
    const double flown = ol_max(ol_distance(shot->from, shot->to), 1);
    for (int i = 0; i < summary->roster.bot_count; i++) {
        const OlBotSummary *bot = &summary->bots[i];
        if (bot->path.count > 0 && !bot->died && are_enemies(summary, owner, i)) {
            const double miss = ol_distance(shot->to, last_point(&bot->path)) / flown;
            if (miss < shot->least_miss) {
                shot->least_miss = miss;
                shot->distance = ol_distance(shot->from, last_point(&bot->path));
            }
        }
    }
}

static void add_shot(OlRoundSummary *summary, const OlBullet *bullet, TurnEffects *effects) {
    const int index = index_of(summary, bullet->owner);
    if (index >= 0) {
        OlBotSummary *owner = &summary->bots[index];
        owner->shots = ol_grow(owner->shots, owner->shot_count, sizeof *owner->shots);
        owner->shots[owner->shot_count++] = (OlBulletPath){.bullet_id = bullet->id,
                                                           .power = bullet->power,
                                                           .from = bullet->position,
                                                           .least_miss = INFINITY};
        effects[index].fired += bullet->power;
        follow_bullet(summary, bullet);
    }
}

// Events come in no order, but each tells the energy that it left. Classic Robocode kills at 0.
static void add_blow(OlRoundSummary *summary, int attacker, OlBotSummary *victim,
                     const OlEvent *event, double distance) {
    const double damage = event->type == OL_EVENT_BOT_HIT_BOT ? OL_RAM_DAMAGE : event->damage;
    const bool fatal = summary->rules.square_bots
                           ? event->energy <= 0
                           : event->energy < 0 && event->energy + damage >= 0;
    if (fatal) {
        const bool shared = victim->kill_turn == summary->turns && victim->killer != attacker;
        victim->killer = shared ? OL_SEVERAL_KILLERS : attacker;
        victim->kill_turn = summary->turns;
        victim->kill_distance = shared ? 0 : distance;
    }
}

static void add_hit(OlRoundSummary *summary, int owner, int target, const OlEvent *event) {
    OlBotSummary *shooter = &summary->bots[owner], *victim = &summary->bots[target];
    OlBulletPath *shot = find_shot(shooter, event->bullet.id);
    const OlVec at = victim->path.count ? last_point(&victim->path) : event->bullet.position;
    // A record that starts late can lack the shot.
    const OlVec from = shot ? shot->from : shooter->path.count ? last_point(&shooter->path) : at;
    victim->taken[owner].hits++;
    victim->taken[owner].damage += event->damage;
    victim->taken[owner].distance += ol_distance(from, at);
    add_blow(summary, owner, victim, event, ol_distance(from, at));
    if (shot && !shot->hit) {
        shot->hit = true;
        shot->hit_enemy = are_enemies(summary, owner, target);
        shot->to = at;
        shot->distance = ol_distance(from, at);
        shooter->hit_count += shot->hit_enemy;
    }
}

static void add_event_of_victim(OlRoundSummary *summary, int index, const OlEvent *event,
                                TurnEffects *effects) {
    OlBotSummary *victim = &summary->bots[index];
    const bool shot = event->type == OL_EVENT_BULLET_HIT_BOT;
    if (shot || event->type == OL_EVENT_BOT_HIT_BOT) {
        const int attacker = index_of(summary, shot ? event->bullet.owner : event->bot);
        if (attacker >= 0 && shot) {
            add_hit(summary, attacker, index, event);
            effects[index].bullets += event->damage;
            effects[attacker].gained += ol_bullet_refund(event->bullet.power);
        } else if (attacker >= 0) {
            effects[index].collided = effects[attacker].collided = true;
            if (event->rammed) {
                add_blow(summary, attacker, victim, event, 0);
            }
        }
    } else if (event->type == OL_EVENT_BOT_HIT_WALL) {
        victim->wall_hits++;
        effects[index].hit_wall = true;
    } else if (event->type == OL_EVENT_BOT_DEATH) {
        victim->died = true;
        victim->last_turn = summary->turns;
    }
}

static void add_event(OlRoundSummary *summary, const OlEvent *event, TurnEffects *effects) {
    if (event->type == OL_EVENT_BULLET_HIT_WALL) {
        follow_bullet(summary, &event->bullet);
    } else if (event->type == OL_EVENT_SKIPPED_TURN && index_of(summary, event->bot) >= 0) {
        summary->bots[index_of(summary, event->bot)].skipped_turns++;
    } else if (index_of(summary, event->victim) >= 0) {
        add_event_of_victim(summary, index_of(summary, event->victim), event, effects);
    }
}

// No event tells the damage of a wall or a collision, so that is what the others leave of the loss.
static void book_energy(OlEnergyBudget *budget, const TurnEffects *effects, double loss) {
    const double available = ol_max(loss + effects->gained - effects->fired, 0);
    const double bullets = ol_min(effects->bullets, available);
    double rest = available - bullets;
    budget->gained += available + effects->fired - loss;
    budget->fired += effects->fired;
    budget->bullets += bullets;
    if (effects->collided) {
        const double collisions = effects->hit_wall ? ol_min(rest, OL_RAM_DAMAGE) : rest;
        budget->collisions += collisions;
        rest -= collisions;
    }
    *(effects->hit_wall ? &budget->walls : &budget->other) += rest;
}

void ol_summary_start_game(OlRoundSummary *summary, const OlGameRecord *game) {
    ol_summary_clear(summary);
    ol_roster_fill(&summary->roster, game);
    summary->rules = game->rules;
    for (int i = 0; i < summary->roster.bot_count; i++) {
        const OlSide *side = &summary->roster.sides[summary->roster.bot_sides[i]];
        snprintf(summary->names[i], OL_LABEL_BYTES, "%s",
                 side->is_team ? game->participants[i].name : side->name);
    }
}

void ol_summary_add_turn(OlRoundSummary *summary, const OlTurnRecord *turn) {
    TurnEffects effects[OL_MAX_BOTS] = {0};
    double losses[OL_MAX_BOTS] = {0};
    bool seen[OL_MAX_BOTS] = {false};
    summary->round = turn->round;
    summary->turns = turn->turn;
    for (int i = 0; i < turn->bot_count; i++) {
        const int index = index_of(summary, turn->bots[i].id);
        if (index >= 0 && !summary->bots[index].died) {
            OlBotSummary *bot = &summary->bots[index];
            const double energy = ol_max(turn->bots[i].state.energy, 0);
            seen[index] = bot->energy.count > 0;
            losses[index] = seen[index] ? last_point(&bot->energy).y - energy : 0;
            extend_path(&bot->path, turn->bots[i].state.body.position);
            extend_energy(&bot->energy, turn->turn, energy);
            bot->last_turn = turn->turn;
        }
    }
    // A bullet can hit on the turn that it is fired.
    for (int i = 0; i < turn->event_count; i++) {
        if (turn->events[i].type == OL_EVENT_BULLET_FIRED) {
            add_shot(summary, &turn->events[i].bullet, effects);
        }
    }
    for (int i = 0; i < turn->bullet_count; i++) {
        follow_bullet(summary, &turn->bullets[i]);
    }
    for (int i = 0; i < turn->event_count; i++) {
        add_event(summary, &turn->events[i], effects);
    }
    for (int i = 0; i < summary->roster.bot_count; i++) {
        if (seen[i]) {
            book_energy(&summary->bots[i].budget, &effects[i], losses[i]);
        }
    }
}

void ol_summary_clear(OlRoundSummary *summary) {
    for (int i = 0; i < summary->roster.bot_count; i++) {
        free(summary->bots[i].path.points);
        free(summary->bots[i].energy.points);
        free(summary->bots[i].shots);
        summary->bots[i] = (OlBotSummary){0};
    }
    summary->round = summary->turns = 0;
}

int ol_summary_killer(const OlBotSummary *bot) {
    return bot->died && bot->kill_turn == bot->last_turn ? bot->killer : OL_NO_KILLER;
}
