package outlast;

import java.util.HashSet;
import java.util.Set;
import java.util.regex.Pattern;
import outlast.Outbox.Kind;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleCompletedEvent;
import robocode.control.events.BattleErrorEvent;
import robocode.control.events.RoundStartedEvent;
import robocode.control.events.TurnEndedEvent;
import robocode.control.snapshot.IBulletSnapshot;
import robocode.control.snapshot.IRobotSnapshot;
import robocode.control.snapshot.IScoreSnapshot;
import robocode.control.snapshot.ITurnSnapshot;

/** Passes on the engine's snapshots, in its own units, for snapshot.c and chronicle.c to read. */
final class Reporter extends BattleAdaptor {
    private static final Pattern FAILURE =
        Pattern.compile("java\\.[\\w.]+(Exception|Error)|^SYSTEM: (Robot disabled|No score)");
    private static final int WARNING_LENGTH = 200;

    private final Outbox out;
    private final Set<Long> spentBullets = new HashSet<>();
    private final Set<Integer> failedRobots = new HashSet<>();
    private boolean roundDecided;

    Reporter(Outbox out) { this.out = out; }

    @Override
    public void onRoundStarted(RoundStartedEvent event) {
        if (event.getRound() == 0) {
            for (IRobotSnapshot robot : event.getStartSnapshot().getRobots()) {
                out.begin(Kind.NAME).add(robot.getName());
            }
        }
        roundDecided = false;
        spentBullets.clear();
        sendSnapshot(event.getStartSnapshot());
    }

    /** The engine plays on for a victory dance, which scores nothing and is left out. */
    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        if (roundDecided) {
            return;
        }
        sendSnapshot(event.getTurnSnapshot());
        IRobotSnapshot[] robots = event.getTurnSnapshot().getRobots();
        int alive = 0;
        for (IRobotSnapshot robot : robots) {
            alive += robot.getState().isAlive() ? 1 : 0;
        }
        roundDecided = alive <= 1;
        if (roundDecided) {
            sendScores(robots);
        }
    }

    @Override
    public void onBattleCompleted(BattleCompletedEvent event) {
        out.begin(Kind.BATTLE_ENDED).flush();
    }

    @Override
    public void onBattleError(BattleErrorEvent event) {
        System.err.println(event.getError());
    }

    private void sendSnapshot(ITurnSnapshot turn) {
        IRobotSnapshot[] robots = turn.getRobots();
        int[] skippedTurns = new int[robots.length];
        for (int i = 0; i < robots.length; i++) {
            skippedTurns[i] = readConsole(robots[i]);
        }
        out.begin(Kind.SNAPSHOT).add(turn.getRound(), turn.getTurn());
        for (int i = 0; i < robots.length; i++) {
            IRobotSnapshot robot = robots[i];
            out.add(robot.getState().getValue(), robot.getX(), robot.getY())
                .add(robot.getBodyHeading(), robot.getVelocity(), robot.getEnergy())
                .add(robot.getGunHeading(), robot.getRadarHeading(), robot.getGunHeat())
                .add(robot.getScoreSnapshot().getCurrentRammingDamageScore(), skippedTurns[i]);
        }
        for (IBulletSnapshot bullet : turn.getBullets()) {
            if (!bullet.isExplosion() && (bullet.getState().isActive() || justSpent(bullet))) {
                out.add(bullet.getState().getValue(), bullet.getVictimIndex())
                    .add(bullet.getOwnerIndex(), bullet.getBulletId())
                    .add(bullet.getX(), bullet.getY(), bullet.getHeading(), bullet.getPower());
            }
        }
    }

    /** A spent bullet stays in the snapshots for as long as its explosion is shown. */
    private boolean justSpent(IBulletSnapshot bullet) {
        return spentBullets.add((long)bullet.getOwnerIndex() << 32 | bullet.getBulletId());
    }

    /** Counts skipped turns and passes on a robot's first failure: only its console tells. */
    private int readConsole(IRobotSnapshot robot) {
        String console = robot.getOutputStreamSnapshot();
        if (console == null || console.isEmpty()) {
            return 0;
        }
        int skippedTurns = 0;
        for (String line : console.split("\n")) {
            if (line.startsWith("SYSTEM: ") && line.contains(" skipped turn ")) {
                skippedTurns++;
            } else if (FAILURE.matcher(line).find() && failedRobots.add(robot.getRobotIndex())) {
                String start = line.substring(0, Math.min(line.length(), WARNING_LENGTH));
                out.begin(Kind.WARNING).add(robot.getName() + " failed: " + start);
            }
        }
        return skippedTurns;
    }

    private void sendScores(IRobotSnapshot[] robots) {
        out.begin(Kind.SCORES);
        for (IRobotSnapshot robot : robots) {
            IScoreSnapshot score = robot.getScoreSnapshot();
            out.add(score.getTotalScore())
                .add(score.getTotalSurvivalScore(), score.getTotalLastSurvivorBonus())
                .add(score.getTotalBulletDamageScore(), score.getTotalBulletKillBonus())
                .add(score.getTotalRammingDamageScore(), score.getTotalRammingKillBonus())
                .add(score.getTotalFirsts(), score.getTotalSeconds(), score.getTotalThirds());
        }
        out.flush();
    }
}
