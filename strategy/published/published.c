// A recipe lists its parts, and the parameters in which it differs from their declarations.
#include "strategy/published/published.h"

#include "strategy/published/recipe/recipe.h"

static const OlSetting MINRISK[] = {
    {"target", "nearest"},
    {"movement", "minrisk"},
    {"power", "bands"},
    {"gun", "circular"},
    {"radar", "oldest"},
    {"bands.close_range", "600"},
    {"bands.middle_range", "850"},
    {"bands.long_range", "1000"},
    {"bands.close_power", "2.8"},
    {"bands.long_power", "0.8"},
    {"bands.energy_share", "0.06"},
    {"circular.max_age", "4"},
};

const OlBrainType OL_MINRISK =
    OL_RECIPE("minrisk", "minimum-risk movement, after Aelryen and ABC", MINRISK);

static const OlSetting ANTIGRAVITY[] = {
    {"target", "nearest"},         {"movement", "antigravity"}, {"power", "bands"},
    {"gun", "circular"},           {"radar", "oldest"},         {"antigravity.enemy", "350000"},
    {"antigravity.wall", "12000"},
};

const OlBrainType OL_ANTIGRAVITY =
    OL_RECIPE("antigravity", "enemies and walls push, and it drives along the sum", ANTIGRAVITY);

static const OlSetting GRUWELTJE[] = {
    {"target", "nearest"},
    {"movement", "oscillator"},
    {"power", "bands"},
    {"gun", "circular"},
    {"radar", "sweep"},
    {"nearest.weak_bonus", "0"},
    {"oscillator.walls", "turn_back"},
    {"oscillator.feeler", "40"},
    {"oscillator.back_off", "off"},
    {"circular.hold_if_late", "off"},
    {"sweep.opening", "2"},
    {"sweep.finish", "off"},
};

const OlBrainType OL_GRUWELTJE =
    OL_RECIPE("gruweltje", "an oscillator with a circular gun, after GrubbmGait", GRUWELTJE);

static const OlSetting GRUWEL[] = {
    {"target", "nearest"}, {"movement", "oscillator"}, {"power", "bands"},
    {"gun", "circular"},   {"radar", "sweep"},
};

const OlBrainType OL_GRUWEL = OL_RECIPE(
    "gruwel", "gruweltje with wall smoothing and an eye for the weak, after GrubbmGait", GRUWEL);

static const OlSetting METEOR[] = {
    {"target", "found"}, {"movement", "legs"}, {"power", "ramp"},
    {"gun", "direct"},   {"radar", "track"},
};

const OlBrainType OL_METEOR =
    OL_RECIPE("meteor", "side-on legs, a tracking radar and a head-on gun", METEOR);
