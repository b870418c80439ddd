// News is one line of whole numbers, like a report:
//
//   outlast2 ROUND, then KIND TURN OWNER VICTIM X Y HEADING POWER for each bullet
//
// The last four are in millionths.
#include "strategy/flagship/team/news.h"

#include "strategy/core/reports.h"
#include "strategy/world/team.h"

#include <stdio.h>

static const char TAG[] = OL_REPORT_TAG "2";
enum { KIND, TURN, OWNER, VICTIM, X, Y, HEADING, POWER, FIELDS };
enum { MAX_ITEM_BYTES = 96 };

static void add(OlNews *news, OlNewsKind kind, const OlWorld *world, OlBullet bullet, int victim) {
    bullet.position = ol_nearest_inside(&world->rules, bullet.position, 0);
    bullet.heading = ol_clamp(ol_wrap(bullet.heading), -OL_PI, OL_PI);
    bullet.power = ol_clamp(bullet.power, OL_MIN_POWER, OL_MAX_POWER);
    // The last place is kept for a shot, which a teammate may have to dodge.
    if (news->count < OL_MAX_NEWS - (kind != OL_NEWS_FIRED)) {
        news->items[news->count++] = (struct OlNewsItem){kind, world->turn, victim, bullet};
    }
}

void ol_news_gather(OlNews *news, const OlWorld *world, const OlObservation *observation) {
    if (world->new_round) {
        *news = (OlNews){0};
    }
    for (int i = 0; i < observation->event_count; i++) {
        const OlEvent *event = &observation->events[i];
        if (event->type == OL_EVENT_BULLET_HIT_BOT) {
            add(news, OL_NEWS_HIT_BOT, world, event->bullet, event->victim);
        } else if (event->type == OL_EVENT_BULLET_HIT_BULLET) {
            add(news, OL_NEWS_SHOT_DOWN, world, event->bullet, OL_NOBODY);
            add(news, OL_NEWS_SHOT_DOWN, world, event->other_bullet, OL_NOBODY);
        }
    }
}

void ol_news_send(OlNews *news, const OlWorld *world, OlCommand *command) {
    if (command->fire_power > 0) {
        const OlBullet shot = {.owner = world->my_id,
                               .position = world->self.body.position,
                               .heading = world->self.gun_heading,
                               .power = command->fire_power};
        add(news, OL_NEWS_FIRED, world, shot, OL_NOBODY);
    }
    const bool due = !news->sent_turn || world->turn - news->sent_turn >= OL_NEWS_TURNS;
    if (ol_has_living_teammate(world) && (news->count > 0 || due)) {
        char text[OL_MESSAGE_BYTES];
        int used = snprintf(text, sizeof text, "%s %d", TAG, world->round);
        for (int i = 0; i < news->count && used + MAX_ITEM_BYTES <= OL_MESSAGE_BYTES; i++) {
            const struct OlNewsItem *item = &news->items[i];
            const OlBullet *bullet = &item->bullet;
            used += snprintf(text + used, MAX_ITEM_BYTES, " %d %d %d %d %lld %lld %lld %lld",
                             (int)item->kind, item->turn, bullet->owner, item->victim,
                             ol_millionths(bullet->position.x), ol_millionths(bullet->position.y),
                             ol_millionths(bullet->heading), ol_millionths(bullet->power));
        }
        ol_command_send(command, OL_NOBODY, text);
        news->sent_turn = world->turn;
    }
    news->count = 0;
}

static void take_item(const double fields[FIELDS], int sender, OlEnemyWaves *waves,
                      OlHitLog *hits) {
    const OlTracks *tracks = waves->tracks;
    const OlWorld *world = tracks->world;
    const int owner = ol_index_of(tracks, ol_field_as_id(fields[OWNER]));
    const int victim = ol_index_of(tracks, ol_field_as_id(fields[VICTIM]));
    // What we fired, or were hit by, we know at first hand.
    if (owner == OL_NOBODY || owner == OL_US || victim == OL_US || fields[TURN] < 1 ||
        fields[TURN] > world->turn) {
        return;
    }
    const OlVec position = {fields[X] / OL_MILLION, fields[Y] / OL_MILLION};
    const OlSeenBullet seen = {ol_nearest_inside(&world->rules, position, 0),
                               ol_clamp(fields[POWER] / OL_MILLION, OL_MIN_POWER, OL_MAX_POWER),
                               (int)fields[TURN]};
    if (fields[KIND] == OL_NEWS_FIRED && owner == sender) {
        ol_enemy_waves_add_known(waves, owner, seen,
                                 ol_clamp(fields[HEADING] / OL_MILLION, -OL_PI, OL_PI));
    } else if (fields[KIND] == OL_NEWS_SHOT_DOWN) {
        ol_enemy_waves_hear_of(waves, owner, seen, OL_NOBODY);
    } else if (fields[KIND] == OL_NEWS_HIT_BOT && victim != OL_NOBODY) {
        ol_enemy_waves_hear_of(waves, owner, seen, victim);
        ol_hit_log_add(hits, owner, victim, world->turn);
    }
}

void ol_news_receive(OlWorld *world, const OlObservation *observation, OlEnemyWaves *waves,
                     OlHitLog *hits) {
    for (int i = 0; i < observation->message_count; i++) {
        const OlTeamMessage *message = &observation->messages[i];
        const char *text = ol_teammates_text(world, message, TAG);
        double fields[FIELDS];
        if (!text || !ol_read_fields(&text, fields, 1) || fields[0] != world->round) {
            continue;
        }
        const int slot = ol_world_slot(world, message->peer);
        world->contacts[slot].news_turn = world->turn;
        for (int item = 0; item < OL_MAX_NEWS && ol_read_fields(&text, fields, FIELDS); item++) {
            take_item(fields, slot + 1, waves, hits);
        }
    }
}
