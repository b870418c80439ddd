package outlast;

import java.util.regex.Pattern;
import outlast.Outbox.Kind;
import robocode.control.snapshot.IRobotSnapshot;
import robocode.control.snapshot.ITurnSnapshot;

/**
 * Follows one robot's failures. The engine's state says whether it was put out of action, and the
 * robot's console says why.
 */
final class Faults {
    /** In the order of OlFaultKind. */
    private enum Fault { CRASHED, REJECTED, HUNG, THREW }

    private static final Pattern COMPLAINT =
        Pattern.compile("^(SYSTEM: |Caused by: )?[\\w.$]+\\.\\w*(Exception|Error)\\b|"
                        + "^SYSTEM: (Robot disabled|Preventing|Robots are|.* has not performed)");
    private static final Pattern HANG = Pattern.compile("Robot disabled|has not performed");
    private static final Pattern NO_START =
        Pattern.compile("SYSTEM: (An error occurred during init|Unable to instantiate)");
    private static final int CAUSE_LENGTH = 200;

    private final Outbox out;
    private final Lineup lineup;
    private final int robot;
    private final Object peer;
    private boolean warned, marked;
    private boolean playing; // alive and in action, at the end of the last turn
    private boolean down;    // put out of action, for a cause not yet printed

    Faults(Outbox out, Lineup lineup, int robot, Object peer) {
        this.out = out;
        this.lineup = lineup;
        this.robot = robot;
        this.peer = peer;
    }

    void startRound() { playing = true; }

    void follow(ITurnSnapshot turn, IRobotSnapshot snapshot, String console, boolean contested) {
        if (playing && contested) {
            down = (Boolean)Internals.get(peer, "isEnergyDrained") ||
                   !(Boolean)Internals.get(peer, "statistics", "isActive");
        }
        playing &= !down && snapshot.getState().isAlive();
        String cause = null;
        for (String line : console.split("\n")) {
            // The last is the root cause, unless the sandbox has said what it prevented.
            if (COMPLAINT.matcher(line).find() &&
                !(cause != null && cause.startsWith("Preventing"))) {
                cause = line.trim().replaceFirst("^(SYSTEM|Caused by): ", "");
            }
        }
        if (cause == null) {
            return;
        }
        if (down && turn.getRound() == 0 && NO_START.matcher(console).find()) {
            lineup.refuse(lineup.side(robot), "it cannot start: " + cause);
        }
        if (down || !warned) {
            report(!down                        ? Fault.THREW
                   : HANG.matcher(cause).find() ? Fault.HUNG
                                                : Fault.CRASHED,
                   turn.getRound(), cause);
        }
    }

    void endRound(int round) {
        if (down) {
            report(Fault.CRASHED, round, "Robocode disabled it");
        }
    }

    private void report(Fault fault, int round, String cause) {
        if (!marked) {
            out.begin(Kind.FAULT)
                .add(robot, fault.ordinal(), round + 1)
                .add(cause.substring(0, Math.min(cause.length(), CAUSE_LENGTH)));
        }
        warned = true;
        marked |= down;
        down = false;
    }
}
