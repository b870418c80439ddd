// The energy ledger. A shot shows only as a drop in the shooter's energy, mixed up with whatever
// else befell it between two scans. The ledger looks for the likeliest sum that gives the change.
#ifndef OUTLAST_FLAGSHIP_LEDGER_H
#define OUTLAST_FLAGSHIP_LEDGER_H

#include <outlast/observation.h>

typedef struct OlSeenBullet {
    OlVec position;
    double power;
    int turn; // 0 for none
} OlSeenBullet;

// A change of energy between two scans, less all that events told us of.
typedef struct OlEntry {
    int from, to; // turns; `to` is 0 once it is settled
    double change;
} OlEntry;

typedef struct OlAccount {
    int turn; // of the latest scan, or 0
    double energy;
    double known;      // changes that the next scan will show
    double known_late; // changes that no scan shows before the next turn
    OlEntry entry;

    int ready_turn;         // the earliest on which it can stand at the muzzle again
    double usual_power;     // of its latest shot
    OlSeenBullet unmatched; // a bullet of its own that we met before we knew of the shot
} OlAccount;

struct OlMind;

// Prepares an account for a new round.
void ol_account_open(OlAccount *account, const OlRules *rules);

// Books this turn's events and scans, and reports shots and third parties' hits to the watch.
void ol_ledger_update(struct OlMind *mind, const OlObservation *observation);

#endif
