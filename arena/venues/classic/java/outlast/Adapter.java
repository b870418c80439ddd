package outlast;

import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import outlast.Outbox.Kind;
import robocode.AdvancedRobot;
import robocode.Bullet;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.DeathEvent;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;
import robocode.SkippedTurnEvent;
import robocode.WinEvent;

/**
 * An ordinary robot that passes what it is told to a C brain, and does what the brain answers. Its
 * standard input is a socket, with brain_process.c at the other end.
 */
public final class Adapter extends AdvancedRobot {
    /** In the order of OlEventType. */
    private enum Type {
        BULLET_FIRED,
        BULLET_HIT_BOT,
        BULLET_HIT_BULLET,
        BULLET_HIT_WALL,
        BOT_HIT_WALL,
        BOT_HIT_BOT,
        BOT_DEATH,
        WON_ROUND,
        SKIPPED_TURN
    }

    private static final int ME = 0;
    private static final int NOBODY = -1;

    // Robocode makes a new robot for each round; what is static lasts for the battle.
    private static final Outbox channel = new Outbox(new FileOutputStream(FileDescriptor.in));
    private static final DataInputStream fromBrain =
        new DataInputStream(new FileInputStream(FileDescriptor.in));
    private static final Map<String, Integer> ids = new HashMap<>();

    private final ByteBuffer command =
        ByteBuffer.allocate(5 * Double.BYTES).order(ByteOrder.nativeOrder());
    private final List<Bullet> bullets = new ArrayList<>();
    private Outbox toBrain = channel;
    private boolean roundOver;

    @Override
    public void run() {
        if (ids.isEmpty()) {
            ids.put(getName(), ME);
            toBrain.begin(Kind.GAME).add(getBattleFieldWidth(), getBattleFieldHeight(),
                                         getGunCoolingRate(), getNumRounds());
        }
        while (!roundOver) {
            execute(); // plays a turn, and calls the handlers below; turn 1 has no command
            askBrain();
            obey();
        }
        // The handlers are still called during the victory dance, which the brain must not hear.
        toBrain = new Outbox(OutputStream.nullOutputStream());
    }

    private void askBrain() {
        bullets.removeIf(bullet -> !bullet.isActive()); // a skipped turn loses its events
        for (Bullet bullet : bullets) {
            add(toBrain.begin(Kind.BULLET), bullet);
        }
        toBrain.begin(Kind.STATUS)
            .add(getRoundNum(), getTime(), getOthers())
            .add(getX(), getY(), getHeadingRadians(), getVelocity(), getEnergy())
            .add(getGunHeadingRadians(), getRadarHeadingRadians(), getGunHeat())
            .flush();
        try {
            fromBrain.readFully(command.array());
            command.clear();
        } catch (IOException e) {
            Runtime.getRuntime().halt(1); // a battle without the brain must not count
        }
    }

    private void obey() {
        if (roundOver) {
            return;
        }
        // An endless drive under a speed limit is a target speed.
        double speed = command.getDouble();
        setMaxVelocity(Math.abs(speed));
        setAhead(Math.copySign(Double.POSITIVE_INFINITY, speed));
        setTurnRightRadians(command.getDouble());
        setTurnGunRightRadians(command.getDouble());
        setTurnRadarRightRadians(command.getDouble());
        double power = command.getDouble();
        Bullet bullet = power > 0 ? setFireBullet(power) : null;
        if (bullet != null) {
            bullets.add(bullet);
            add(event(Type.BULLET_FIRED, NOBODY, 0), bullet); // leaves with the next status
        }
    }

    @Override
    public void onScannedRobot(ScannedRobotEvent e) {
        toBrain.begin(Kind.SCAN).add(id(e.getName()), e.getBearingRadians(), e.getDistance(),
                                     e.getHeadingRadians(), e.getVelocity(), e.getEnergy());
    }

    @Override
    public void onBulletHit(BulletHitEvent e) {
        bullets.remove(e.getBullet());
        add(event(Type.BULLET_HIT_BOT, id(e.getName()), e.getEnergy()), e.getBullet());
    }

    @Override
    public void onHitByBullet(HitByBulletEvent e) {
        add(event(Type.BULLET_HIT_BOT, ME, getEnergy()), e.getBullet());
    }

    @Override
    public void onBulletHitBullet(BulletHitBulletEvent e) {
        bullets.remove(e.getBullet());
        add(add(event(Type.BULLET_HIT_BULLET, NOBODY, 0), e.getBullet()), e.getHitBullet());
    }

    @Override
    public void onBulletMissed(BulletMissedEvent e) {
        bullets.remove(e.getBullet());
        add(event(Type.BULLET_HIT_WALL, NOBODY, 0), e.getBullet());
    }

    @Override
    public void onHitWall(HitWallEvent e) {
        event(Type.BOT_HIT_WALL, ME, 0);
    }

    @Override
    public void onHitRobot(HitRobotEvent e) {
        toBrain.begin(Kind.EVENT)
            .add(Type.BOT_HIT_BOT.ordinal(), id(e.getName()), e.getEnergy(), e.getBearingRadians(),
                 e.isMyFault() ? 1 : 0);
    }

    @Override
    public void onRobotDeath(RobotDeathEvent e) {
        event(Type.BOT_DEATH, id(e.getName()), 0);
    }

    @Override
    public void onDeath(DeathEvent e) {
        event(Type.BOT_DEATH, ME, 0);
        roundOver = true;
    }

    @Override
    public void onWin(WinEvent e) {
        event(Type.WON_ROUND, NOBODY, 0);
        roundOver = true;
    }

    @Override
    public void onSkippedTurn(SkippedTurnEvent e) {
        event(Type.SKIPPED_TURN, NOBODY, 0);
    }

    private Outbox event(Type type, int victim, double energy) {
        return toBrain.begin(Kind.EVENT).add(type.ordinal(), victim, energy, 0, 0);
    }

    /** A bullet's hash code is its number among its owner's. */
    private static Outbox add(Outbox message, Bullet bullet) {
        return message.add(id(bullet.getName()), bullet.hashCode(), bullet.getX(), bullet.getY(),
                           bullet.getHeadingRadians(), bullet.getPower());
    }

    /** Names stop here: to the brain, opponents are as anonymous as on Tank Royale. */
    private static int id(String name) {
        ids.putIfAbsent(name, ids.size());
        return ids.get(name);
    }
}
