package outlast;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.RoundStartedEvent;
import robocode.control.events.TurnEndedEvent;
import robocode.control.snapshot.IRobotSnapshot;

/**
 * Holds the battle until a robot that has just died has had its last turn.
 *
 * The engine wakes that robot without waiting for it. On a busy core the battle can then run on
 * before the robot does, and the engine takes the gap for skipped turns: it drops the robot's last
 * events, and after 30 turns its score for the round.
 */
final class Undertaker extends BattleAdaptor {
    private static final long PAUSE_NANOS = 200_000;
    private static final int MOST_PAUSES = 2500;

    private final Set<String> dead = new HashSet<>();

    @Override
    public void onRoundStarted(RoundStartedEvent event) {
        dead.clear();
    }

    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        for (IRobotSnapshot robot : event.getTurnSnapshot().getRobots()) {
            if (robot.getState().isDead() && dead.add(robot.getName())) {
                awaitRest(robot.getName());
            }
        }
    }

    /** A robot's thread bears its name. */
    private static void awaitRest(String name) {
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            for (int i = 0; i < MOST_PAUSES && thread.getName().equals(name) && isBusy(thread);
                 i++) {
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }

    private static boolean isBusy(Thread thread) {
        Thread.State state = thread.getState();
        return state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED;
    }
}
