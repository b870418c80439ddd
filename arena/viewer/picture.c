#include "picture.h"

#include "arena/system/output.h"
#include "arena/viewer/html.h"

#include <string.h>

// Pixels. The large arena and the chart sit side by side, above rows of cards.
enum {
    WIDTH = 1100,
    GAP = 20,
    TOP = 64,
    MAP = 416,
    CHART_LEFT = GAP + MAP + 56,
    CHART_WIDTH = WIDTH - CHART_LEFT - GAP,
    AXIS_HEIGHT = 20,
    CARDS_ACROSS = 4,
    CARD = (WIDTH - GAP) / CARDS_ACROSS - GAP,
    CAPTION = 52,
    NAME_CHARACTERS = 30,
    KILLER_CHARACTERS = 18,
};

typedef struct Picture {
    FILE *out;
    const OlRoundSummary *summary;
    int order[OL_MAX_BOTS]; // bots, the longest lived first
} Picture;

// Teammates share one.
static const char *colour(const Picture *picture, int bot) {
    static const char *const COLOURS[] = {"#0b5fd0", "#b35900", "#007f59", "#d7191c", "#8e44ad",
                                          "#8c564b", "#c2317f", "#007b9a", "#767100", "#8a0f4d"};
    return COLOURS[picture->summary->roster.bot_sides[bot] %
                   (int)(sizeof COLOURS / sizeof *COLOURS)];
}

static void write_name(const Picture *picture, int bot, int most) {
    const char *name = picture->summary->names[bot];
    fprintf(picture->out, "#%d ", picture->summary->roster.bot_ids[bot]);
    // A classic robot's name begins with its Java package, which tells the least.
    const char *dot = strrchr(name, '.');
    const bool shorten = picture->summary->rules.square_bots && dot && strlen(name) > (size_t)most;
    ol_write_text(picture->out, shorten ? dot + 1 : name, most);
}

static int lifetime(const OlBotSummary *life) { return 2 * life->last_turn + !life->died; }

static void sort_bots(Picture *picture) {
    const OlBotSummary *lives = picture->summary->bots;
    for (int bot = 0; bot < picture->summary->roster.bot_count; bot++) {
        int slot = bot;
        for (; slot > 0 && lifetime(&lives[picture->order[slot - 1]]) < lifetime(&lives[bot]);
             slot--) {
            picture->order[slot] = picture->order[slot - 1];
        }
        picture->order[slot] = bot;
    }
}

// Whole numbers and relative moves keep the file small.
static void write_line(FILE *out, const OlPolyline *line, OlVec scale) {
    long x = 0, y = 0;
    for (int i = 0; i < line->count; i++) {
        const long next_x = lround(line->points[i].x * scale.x);
        const long next_y = lround(line->points[i].y * scale.y);
        if (i == 0 || next_x != x || next_y != y) {
            fprintf(out, "%c%ld%+ld", i ? 'l' : 'M', next_x - x, next_y - y);
        }
        x = next_x;
        y = next_y;
    }
}

static void write_shots(FILE *out, const OlBotSummary *life, bool hits) {
    for (const OlBulletPath *shot = life->shots; shot && shot < life->shots + life->shot_count;
         shot++) {
        if (shot->hit == hits) {
            fprintf(out, "M%.0f%+.0fL%.0f%+.0f", shot->from.x, shot->from.y, shot->to.x,
                    shot->to.y);
        }
    }
}

// Each path is drawn twice, in the large arena and on the bot's card.
static void define_paths(const Picture *picture) {
    fputs("<defs>\n", picture->out);
    for (int bot = 0; bot < picture->summary->roster.bot_count; bot++) {
        fprintf(picture->out, "<path id=\"p%d\" d=\"", bot);
        write_line(picture->out, &picture->summary->bots[bot].path, (OlVec){1, 1});
        fputs("\"/>\n", picture->out);
    }
    fputs("</defs>\n", picture->out);
}

// Arena units in one pixel, when the longer side takes `size` pixels.
static double pixel_of(const Picture *picture, int size) {
    return ol_max(picture->summary->rules.width, picture->summary->rules.height) / size;
}

// Up to the closing tags, coordinates are the arena's own, with y upward.
static void open_arena(const Picture *picture, int left, int top, double pixel) {
    const double width = picture->summary->rules.width, height = picture->summary->rules.height;
    fprintf(picture->out,
            "<svg x=\"%d\" y=\"%d\" width=\"%.1f\" height=\"%.1f\" viewBox=\"0 0 %g %g\">"
            "<g transform=\"matrix(1 0 0 -1 0 %g)\" fill=\"none\">\n"
            "<rect width=\"%g\" height=\"%g\" fill=\"#f6f7f9\" stroke=\"#c5cad3\" "
            "stroke-width=\"%.2f\"/>\n",
            left, top, width / pixel, height / pixel, width, height, height, width, height,
            2 * pixel);
}

static void draw_path(const Picture *picture, int bot, double width, double opacity) {
    fprintf(picture->out,
            "<use href=\"#p%d\" stroke=\"%s\" stroke-width=\"%.2f\" opacity=\"%g\"/>\n", bot,
            colour(picture, bot), width, opacity);
}

// A cross where it died or a disc where it ended the round, on a white ground.
static void draw_end(const Picture *picture, int bot, double radius) {
    const OlBotSummary *life = &picture->summary->bots[bot];
    if (life->path.count == 0) {
        return;
    }
    const OlVec end = life->path.points[life->path.count - 1];
    fprintf(picture->out, "<g transform=\"translate(%.0f %.0f) scale(%.2f)\"><title>", end.x, end.y,
            radius);
    write_name(picture, bot, OL_WHOLE_TEXT);
    const char *shape = life->died ? "M-1-1 1 1M-1 1 1-1" : "M0 0h.01";
    const double width = life->died ? 0.55 : 2.2;
    fprintf(picture->out,
            "</title><path d=\"%s\" stroke=\"#fff\" stroke-width=\"%g\"/>"
            "<path d=\"%s\" stroke=\"%s\" stroke-width=\"%g\"/></g>\n",
            shape, width + 0.6, shape, colour(picture, bot), width);
}

static void draw_map(const Picture *picture) {
    const double pixel = pixel_of(picture, MAP);
    const int count = picture->summary->roster.bot_count;
    open_arena(picture, GAP, TOP, pixel);
    for (int i = count - 1; i >= 0; i--) {
        draw_path(picture, picture->order[i], pixel, 0.6);
    }
    for (int i = count - 1; i >= 0; i--) {
        draw_end(picture, picture->order[i], 6 * pixel);
    }
    fputs("</g></svg>\n", picture->out);
}

// 1, 2 or 5 times a power of ten, giving at most eight steps.
static double tick_step(double span) {
    const double power = pow(10, floor(log10(span / 8)));
    return power * (span <= 16 * power ? 2 : span <= 40 * power ? 5 : 10);
}

static void draw_energy(const Picture *picture) {
    FILE *out = picture->out;
    const OlRoundSummary *summary = picture->summary;
    double most = OL_START_ENERGY;
    for (int bot = 0; bot < summary->roster.bot_count; bot++) {
        for (int i = 0; i < summary->bots[bot].energy.count; i++) {
            most = ol_max(most, summary->bots[bot].energy.points[i].y);
        }
    }
    const int height = (int)(summary->rules.height / pixel_of(picture, MAP));
    const int bottom = (height > MAP / 2 ? height : MAP / 2) - AXIS_HEIGHT;
    const double turns = ol_max(summary->turns, 10);
    const OlVec scale = {CHART_WIDTH / turns, -bottom / most};
    fprintf(out, "<g transform=\"translate(%d %d)\" font-size=\"11\">\n", CHART_LEFT, TOP + bottom);
    for (int i = 0; i * tick_step(most) <= most; i++) {
        const double energy = i * tick_step(most);
        fprintf(out,
                "<path d=\"M0 %.1fh%d\" stroke=\"#dfe2e8\"/>"
                "<text x=\"-6\" y=\"%.1f\" text-anchor=\"end\">%.0f</text>\n",
                energy * scale.y, CHART_WIDTH, energy * scale.y + 4, energy);
    }
    for (int i = 0; i * tick_step(turns) <= turns; i++) {
        fprintf(out, "<text x=\"%.1f\" y=\"16\" text-anchor=\"middle\">%.0f</text>\n",
                i * tick_step(turns) * scale.x, i * tick_step(turns));
    }
    for (int i = summary->roster.bot_count - 1; i >= 0; i--) {
        const int bot = picture->order[i];
        fprintf(out, "<path fill=\"none\" stroke=\"%s\" stroke-width=\"%g\" d=\"",
                colour(picture, bot), summary->bots[bot].died ? 1.2 : 2.4);
        write_line(out, &summary->bots[bot].energy, scale);
        fputs("\"><title>", out);
        write_name(picture, bot, OL_WHOLE_TEXT);
        fputs("</title></path>\n", out);
    }
    fputs("</g>\n", out);
}

static void write_fate(const Picture *picture, const OlBotSummary *life) {
    if (ol_summary_killer(life) >= 0) {
        fprintf(picture->out, "killed at %d by ", life->last_turn);
        write_name(picture, life->killer, KILLER_CHARACTERS);
    } else if (life->died) {
        fprintf(picture->out, "died at turn %d", life->last_turn);
    } else if (life->energy.count > 0 && life->last_turn == picture->summary->turns) {
        fprintf(picture->out, "alive, with %.1f energy",
                life->energy.points[life->energy.count - 1].y);
    } else {
        fprintf(picture->out, "gone after turn %d", life->last_turn);
    }
}

static void draw_card(const Picture *picture, int bot, int left, int top) {
    FILE *out = picture->out;
    const OlBotSummary *life = &picture->summary->bots[bot];
    fprintf(out, "<text x=\"%d\" y=\"%d\" fill=\"%s\" font-size=\"12.5\" font-weight=\"bold\">",
            left, top + 12, colour(picture, bot));
    write_name(picture, bot, NAME_CHARACTERS);
    fprintf(out, "</text><text x=\"%d\" y=\"%d\">", left, top + 29);
    write_fate(picture, life);
    fprintf(out, "</text><text x=\"%d\" y=\"%d\">%d of %d shots hit</text>\n", left, top + 44,
            life->hit_count, life->shot_count);

    const double pixel = pixel_of(picture, CARD);
    open_arena(picture, left, top + CAPTION, pixel);
    fprintf(out, "<path stroke=\"#c9ced6\" stroke-width=\"%.2f\" d=\"", 0.5 * pixel);
    write_shots(out, life, false);
    fprintf(out, "\"/>\n<path stroke=\"#20242a\" stroke-width=\"%.2f\" d=\"", 0.6 * pixel);
    write_shots(out, life, true);
    fprintf(out, "\"/>\n<path stroke=\"#20242a\" stroke-width=\"%.2f\" d=\"", 4 * pixel);
    for (int i = 0; i < life->shot_count; i++) {
        if (life->shots[i].hit) {
            fprintf(out, "M%.0f%+.0fh.1", life->shots[i].to.x, life->shots[i].to.y);
        }
    }
    fputs("\"/>\n", out);
    draw_path(picture, bot, 1.3 * pixel, 0.9);
    draw_end(picture, bot, 5 * pixel);
    fputs("</g></svg>\n", out);
}

// Released pictures have it too, so it tells a picture of ours.
#define STYLE                                                                                      \
    "font-family=\"sans-serif\" font-size=\"12\" fill=\"#454b55\" stroke-linecap=\"round\" "       \
    "stroke-linejoin=\"round\""

bool ol_is_picture(const char *path) { return ol_file_opens_with(path, STYLE ">\n<rect"); }

void ol_draw_round(FILE *out, const OlRoundSummary *summary) {
    Picture picture = {.out = out, .summary = summary};
    sort_bots(&picture);
    const int count = summary->roster.bot_count;
    const int map_height = (int)ol_max(summary->rules.height / pixel_of(&picture, MAP), MAP / 2.0);
    const int cards_top = TOP + map_height + 2 * GAP + 4;
    const int card_height = CAPTION + (int)(summary->rules.height / pixel_of(&picture, CARD)) + GAP;
    const int height = cards_top + (count + CARDS_ACROSS - 1) / CARDS_ACROSS * card_height;
    fprintf(out,
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"%d\" height=\"%d\" "
            "viewBox=\"0 0 %d %d\" " STYLE ">\n"
            "<rect width=\"100%%\" height=\"100%%\" fill=\"#fff\"/>\n"
            "<text x=\"%d\" y=\"30\" font-size=\"18\" font-weight=\"bold\">"
            "Round %d: %d bots, %d turns</text>\n"
            "<text x=\"%d\" y=\"%d\">Paths. A cross marks a death, a disc a survivor.</text>\n"
            "<text x=\"%d\" y=\"%d\">Energy, by turn</text>\n"
            "<text x=\"%d\" y=\"%d\">Each bot's path and shots, the longest lived first. "
            "Misses are grey; hits are black, with a dot on the victim.</text>\n",
            WIDTH, height, WIDTH, height, GAP, summary->round, count, summary->turns, GAP, TOP - 10,
            CHART_LEFT, TOP - 10, GAP, cards_top - 14);
    define_paths(&picture);
    draw_map(&picture);
    draw_energy(&picture);
    for (int i = 0; i < count; i++) {
        draw_card(&picture, picture.order[i], GAP + i % CARDS_ACROSS * (CARD + GAP),
                  cards_top + i / CARDS_ACROSS * card_height);
    }
    fputs("</svg>\n", out);
}
