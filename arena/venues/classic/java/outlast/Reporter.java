package outlast;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import outlast.Outbox.Kind;
import robocode.Rules;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleCompletedEvent;
import robocode.control.events.RoundEndedEvent;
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
    private static final Pattern SKIPPED_TURN =
        Pattern.compile("^SYSTEM: .* skipped turn ", Pattern.MULTILINE);
    private static final int UNPAINTED = 0xFF29298C; // Robocode's default colours
    private static final int PLAIN_SCAN = 0xFF0000FF;
    private static final int CONSOLE_LENGTH = 1 << 16; // of one turn; it must fit in a message
    private static final boolean SENDS_CONSOLE = Boolean.getBoolean("outlast.console");

    private final Outbox out;
    private final Set<Long> spentBullets = new HashSet<>();
    private final Lineup lineup;
    private final List<Faults> faults = new ArrayList<>(); // by robot
    private boolean roundDecided;

    Reporter(Outbox out, Lineup lineup) {
        this.out = out;
        this.lineup = lineup;
    }

    @Override
    public void onRoundStarted(RoundStartedEvent event) {
        IRobotSnapshot[] robots = event.getStartSnapshot().getRobots();
        for (int i = faults.size(); i < robots.length; i++) {
            out.begin(Kind.NAME).add(robots[i].isDroid() ? 1 : 0).add(robots[i].getName());
            faults.add(new Faults(out, lineup, i, Internals.peers().get(i)));
        }
        faults.forEach(Faults::startRound);
        roundDecided = false;
        spentBullets.clear();
        sendSnapshot(event.getStartSnapshot());
    }

    /** The engine plays on for a victory dance, which scores nothing and is left out. */
    @Override
    public void onTurnEnded(TurnEndedEvent event) {
        ITurnSnapshot turn = event.getTurnSnapshot();
        if (roundDecided) {
            readConsoles(turn);
            return;
        }
        sendSnapshot(turn);
        readConsoles(turn);
        IRobotSnapshot[] robots = turn.getRobots();
        Set<Integer> sidesAlive = new HashSet<>();
        for (int i = 0; i < robots.length; i++) {
            if (robots[i].getState().isAlive()) {
                sidesAlive.add(lineup.side(i));
            }
        }
        roundDecided = sidesAlive.size() <= 1;
        if (roundDecided) {
            sendScores(robots);
        }
    }

    @Override
    public void onRoundEnded(RoundEndedEvent event) {
        faults.forEach(robot -> robot.endRound(event.getRound()));
    }

    @Override
    public void onBattleCompleted(BattleCompletedEvent event) {
        out.begin(Kind.BATTLE_ENDED).flush();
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
            // The engine shows the harm of a leader's death as hits of more than any gun's power.
            if (!bullet.isExplosion() && bullet.getPower() <= Rules.MAX_BULLET_POWER &&
                (bullet.getState().isActive() || justSpent(bullet))) {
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

    private void readConsoles(ITurnSnapshot turn) {
        IRobotSnapshot[] robots = turn.getRobots();
        for (int i = 0; i < robots.length; i++) {
            String console = console(robots[i]);
            if (SENDS_CONSOLE && !console.isEmpty()) {
                out.begin(Kind.CONSOLE)
                    .add(i)
                    .add(console.substring(0, Math.min(console.length(), CONSOLE_LENGTH)));
            }
            faults.get(i).follow(turn, robots[i], console, !roundDecided);
        }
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
