// GrubbmGait's iterative circular gun: it takes the target to keep its speed and its rate of turn.
#ifndef OUTLAST_CIRCULAR_GUN_H
#define OUTLAST_CIRCULAR_GUN_H

#include <outlast/params.h>
#include <outlast/world_model.h>

typedef struct OlCircularGun OlCircularGun;

// Its parameters, "circular.*", for a brain's param_table.
const OlParam *ol_circular_gun_params(void);

// It reads its own parameters from the settings, and ignores the rest. NULL when out of memory.
OlCircularGun *ol_circular_gun_create(OlSettings settings);
void ol_circular_gun_destroy(OlCircularGun *gun); // accepts NULL

// Sets the command's gun_turn and fire_power, after its speed and body_turn have been set. It fires
// with up to `power` once the gun is cool and on target, and never at the risk of a teammate. A
// power of 0 only aims. Both fields become 0 if the target is not tracked.
void ol_circular_gun_fire(OlCircularGun *gun, const OlWorldModel *model, int target_id,
                          double power, OlCommand *command);

#endif
