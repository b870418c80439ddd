package outlast;

import java.util.HashSet;
import java.util.Objects;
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

/**
 * Passes on the engine's snapshots, in its own units, for snapshot.c and record_builder.c to read.
 */
final class Reporter extends BattleAdaptor {
    private static final Pattern FAILURE =
        Pattern.compile("java\\.[\\w.]+(Exception|Error)|^SYSTEM: (Robot disabled|No score)");
    private static final Pattern SKIPPED_TURN =
        Pattern.compile("^SYSTEM: .* skipped turn ", Pattern.MULTILINE);
    private static final int UNPAINTED = 0xFF29298C; // Robocode's default colours
    private static final int PLAIN_SCAN = 0xFF0000FF;
    private static final int FAULT_LENGTH = 200;
    private static final int CONSOLE_LENGTH = 1 << 16; // of one turn; it must fit in a message
    private static final boolean SENDS_CONSOLE = Boolean.getBoolean("outlast.console");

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
        IRobotSnapshot[] robots = event.getTurnSnapshot().getRobots();
        if (roundDecided) {
            sendConsoles(robots);
            return;
        }
        sendSnapshot(event.getTurnSnapshot());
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
        out.begin(Kind.SNAPSHOT).add(turn.getRound(), turn.getTurn());
        for (IRobotSnapshot robot : robots) {
            out.add(robot.getState().getValue(), robot.getX(), robot.getY())
                .add(robot.getBodyHeading(), robot.getVelocity(), robot.getEnergy())
                .add(robot.getGunHeading(), robot.getRadarHeading(), robot.getGunHeat())
                .add(robot.getScoreSnapshot().getCurrentRammingDamageScore(), skippedTurns(robot))
                .add(rgba(robot.getBodyColor(), UNPAINTED), rgba(robot.getGunColor(), UNPAINTED))
                .add(rgba(robot.getRadarColor(), UNPAINTED),
                     rgba(robot.getScanColor(), PLAIN_SCAN));
        }
        for (IBulletSnapshot bullet : turn.getBullets()) {
            if (!bullet.isExplosion() && (bullet.getState().isActive() || justSpent(bullet))) {
                out.add(bullet.getState().getValue(), bullet.getVictimIndex())
                    .add(bullet.getOwnerIndex(), bullet.getBulletId())
                    .add(bullet.getX(), bullet.getY(), bullet.getHeading(), bullet.getPower());
            }
        }
        sendConsoles(robots);
    }

    /** A spent bullet stays in the snapshots for as long as its explosion is shown. */
    private boolean justSpent(IBulletSnapshot bullet) {
        return spentBullets.add((long)bullet.getOwnerIndex() << 32 | bullet.getBulletId());
    }

    /** As the record has colours, with 0 for one that the robot has not set. */
    private static long rgba(int argb, int unset) {
        return argb == unset ? 0 : Integer.toUnsignedLong(Integer.rotateLeft(argb, Byte.SIZE));
    }

    private static String console(IRobotSnapshot robot) {
        return Objects.requireNonNullElse(robot.getOutputStreamSnapshot(), "");
    }

    /** Only a robot's console tells of them. */
    private static long skippedTurns(IRobotSnapshot robot) {
        String console = console(robot);
        return console.isEmpty() ? 0 : SKIPPED_TURN.matcher(console).results().count();
    }

    private void sendConsoles(IRobotSnapshot[] robots) {
        for (int i = 0; i < robots.length; i++) {
            String console = console(robots[i]);
            if (console.isEmpty()) {
                continue;
            }
            if (SENDS_CONSOLE) {
                out.begin(Kind.CONSOLE).add(i).add(cut(console, CONSOLE_LENGTH));
            }
            for (String line : console.split("\n")) {
                if (FAILURE.matcher(line).find() && failedRobots.add(i)) {
                    out.begin(Kind.FAULT).add(i).add(cut(line.trim(), FAULT_LENGTH));
                }
            }
        }
    }

    private static String cut(String text, int length) {
        return text.substring(0, Math.min(text.length(), length));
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
