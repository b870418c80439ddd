package outlast;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import outlast.Outbox.Kind;
import robocode.Bullet;
import robocode.BulletHitBulletEvent;
import robocode.BulletHitEvent;
import robocode.BulletMissedEvent;
import robocode.DeathEvent;
import robocode.HitByBulletEvent;
import robocode.HitRobotEvent;
import robocode.HitWallEvent;
import robocode.MessageEvent;
import robocode.RobotDeathEvent;
import robocode.ScannedRobotEvent;
import robocode.SkippedTurnEvent;
import robocode.TeamRobot;
import robocode.WinEvent;

/** An ordinary robot that passes what it is told to a C brain, and does what the brain answers. */
public final class Adapter extends TeamRobot {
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

    private static final int NOBODY = -1;

    // Seats sets these two. Robocode makes a new robot for each round, but keeps its class.
    private static UnaryOperator<byte[]> brain; // answers a turn's messages with a command
    private static List<String> names;          // by id

    private final ByteArrayOutputStream turn = new ByteArrayOutputStream();
    private final Outbox toBrain = new Outbox(turn);
    private final List<Bullet> bullets = new ArrayList<>();
    private int teammatesAlive;
    private boolean roundOver;

    @Override
    public void run() {
        teammatesAlive = getTeammates() == null ? 0 : getTeammates().length;
        while (!roundOver) {
            execute(); // plays a turn, and calls the handlers below; turn 1 has no command
            ByteBuffer command = askBrain();
            if (!roundOver) {
                obey(command);
                sendMessages(command);
            }
        }
    }

    private ByteBuffer askBrain() {
        bullets.removeIf(bullet -> !bullet.isActive()); // a skipped turn loses its events
        for (Bullet bullet : bullets) {
            add(toBrain.begin(Kind.BULLET), bullet);
        }
        toBrain.begin(Kind.STATUS)
            .add(me(), getRoundNum(), getTime(), Math.max(0, getOthers() - teammatesAlive))
            .add(getX(), getY(), getHeadingRadians(), getVelocity(), getEnergy())
            .add(getGunHeadingRadians(), getRadarHeadingRadians(), getGunHeat())
            .flush();
        byte[] command = brain.apply(turn.toByteArray());
        turn.reset();
        return ByteBuffer.wrap(command).order(ByteOrder.nativeOrder());
    }

    private void obey(ByteBuffer command) {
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

    /** The rest of a command is team messages: a receiver, a size and the text of each. */
    private void sendMessages(ByteBuffer command) {
        while (command.hasRemaining()) {
            int receiver = command.getInt();
            byte[] text = new byte[command.getInt()];
            command.get(text);
            try {
                if (receiver == NOBODY) {
                    broadcastMessage(new String(text, StandardCharsets.UTF_8));
                } else if (receiver >= 0 && receiver < names.size()) {
                    sendMessage(names.get(receiver), new String(text, StandardCharsets.UTF_8));
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    @Override
    public void onMessageReceived(MessageEvent e) {
        toBrain.begin(Kind.TEAM_MESSAGE).add(id(e.getSender())).add(e.getMessage().toString());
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
        add(event(Type.BULLET_HIT_BOT, me(), getEnergy()), e.getBullet());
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
        event(Type.BOT_HIT_WALL, me(), 0);
    }

    @Override
    public void onHitRobot(HitRobotEvent e) {
        toBrain.begin(Kind.EVENT)
            .add(Type.BOT_HIT_BOT.ordinal(), id(e.getName()), e.getEnergy(), e.getBearingRadians(),
                 e.isMyFault() ? 1 : 0);
    }

    @Override
    public void onRobotDeath(RobotDeathEvent e) {
        teammatesAlive -= isTeammate(e.getName()) ? 1 : 0;
        event(Type.BOT_DEATH, id(e.getName()), 0);
    }

    @Override
    public void onDeath(DeathEvent e) {
        event(Type.BOT_DEATH, me(), 0);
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
    private static int id(String name) { return names.indexOf(name); }

    private int me() { return id(getName()); }
}
