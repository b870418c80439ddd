// A place to fight. It says whom it admits and what a battle needs, and fights one into the scorer.
#ifndef OUTLAST_ARENA_RUN_VENUE_H
#define OUTLAST_ARENA_RUN_VENUE_H

#include "programs.h"
#include "scorer.h"
#include "source_list.h"

typedef struct OlRun OlRun;

// Of one battle.
typedef struct OlNeeds {
    int cores, megabytes;
} OlNeeds;

typedef struct OlVenue {
    const char *name;           // as the results have it
    const char *place;          // as in "on the practice server"
    const char *battle_name;    // a format for the battle's number
    const char *const *samples; // the usual opponents, ending in NULL; NULL for our brains
    int rounds_per_report;      // between lines of progress in a plain run; 0 for none
    bool in_process;            // its battles run on threads, and not in processes of their own
    bool steered;               // a server keeps the pace of a battle that is watched

    // Adds what a folder of entrants holds, with a reason for each item that is none. False if the
    // path is no such folder. NULL where only brains play.
    bool (*add_folder)(OlSources *sources, const char *path);
    // Takes the run's copies of what it runs, and fills in every entrant, or gives it its problem.
    // It may end the process, with the reason, if nothing can be fought here.
    void (*admit)(OlRun *run);
    void (*dismiss)(OlEntrant *entrant);            // frees its `admitted`; may be NULL
    OlNeeds (*needs)(const OlRun *run, int guests); // for a battle with that many other bots
    // Words what must be alike for two runs to count together. Stored results are compared by that
    // text, so it stays as it is. `subject` may be NULL; what is set on it comes last.
    void (*word_settings)(const OlRunOptions *options, const OlEntrant *subject, FILE *text);
    // Fills in the outcome's causes, and says what went wrong on the standard error.
    OlEnding (*fight)(const OlRun *run, const OlBattle *battle, OlScorer *scorer,
                      OlBattleOutcome *outcome);
} OlVenue;

// What all battles of a run have in common.
struct OlRun {
    const OlRunOptions *options;
    const OlVenue *venue;
    uint64_t seed; // that of the options, or of the results that it resumes
    OlPrograms programs;
    OlEntrants entrants;
    OlWatch *watch; // or NULL
    double turns;   // played so far
};

// The `word_settings` of the venues where bots are processes.
void ol_word_usual_settings(const OlRunOptions *options, const OlEntrant *subject, FILE *text);

// The venue's wording. The caller frees it.
char *ol_run_settings(const OlRun *run, const OlEntrant *subject);

#endif
