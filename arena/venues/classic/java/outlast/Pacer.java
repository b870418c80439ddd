package outlast;

import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleStartedEvent;
import robocode.control.events.RoundEndedEvent;
import robocode.control.events.RoundStartedEvent;
import robocode.control.events.TurnEndedEvent;
import robocode.control.snapshot.IRobotSnapshot;

/**
 * Mends two races between the engine's thread, which calls this listener, and the robots' threads.
 * Both are common on one busy core.
 *
 * The engine starts a robot and only then listens for it to be ready; if the robot was quicker, it
 * waits 10 s for nothing. An interrupt makes it skip that wait, which is done here instead.
 *
 * It also wakes a robot that has just died without waiting for it. If the battle runs on first, the
 * gap counts as skipped turns: the robot loses its last events, and after 30 its round's score.
 */
final class Pacer extends BattleAdaptor {
    private static final long PAUSE_NANOS = TimeUnit.MICROSECONDS.toNanos(200);
    private static final long START_NANOS = TimeUnit.SECONDS.toNanos(10); // as the engine allows
    private static final long DEATH_NANOS = TimeUnit.SECONDS.toNanos(1);

    private final Set<String> dead = new HashSet<>();
    private int rounds;

    @Override
    public void onBattleStarted(BattleStartedEvent event) {
        rounds = event.getBattleRules().getNumRounds();
        Thread.currentThread().interrupt();
    }

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        if (event.getRound() + 1 < rounds) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void onRoundStarted(RoundStartedEvent event) {
        Thread.interrupted();
        dead.clear();
        for (IRobotSnapshot robot : event.getStartSnapshot().getRobots()) {
            awaitRest(robot.getName(), START_NANOS);
        }
    }

    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        for (IRobotSnapshot robot : event.getTurnSnapshot().getRobots()) {
            if (robot.getState().isDead() && dead.add(robot.getName())) {
                awaitRest(robot.getName(), DEATH_NANOS);
            }
        }
    }

    /** A robot's thread bears its name. */
    private static void awaitRest(String name, long patienceNanos) {
        long start = System.nanoTime();
        for (Thread thread : Thread.getAllStackTraces().keySet()) {
            while (thread.getName().equals(name) && isBusy(thread) &&
                   System.nanoTime() - start < patienceNanos) {
                LockSupport.parkNanos(PAUSE_NANOS);
            }
        }
    }

    private static boolean isBusy(Thread thread) {
        Thread.State state = thread.getState();
        return state == Thread.State.RUNNABLE || state == Thread.State.BLOCKED;
    }
}
