package outlast;

import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleStartedEvent;

/**
 * Before any robot runs, tells each who its teammates are, and hands each adapter the line to its
 * brain. A line goes by place in the line-up into the adapter's own class loader, so no other robot
 * has anything to claim.
 */
final class Seats extends BattleAdaptor {
    // The standard input is a socket, with brain_process.c at the other end.
    private final OutputStream toBrains = new FileOutputStream(FileDescriptor.in);
    private final DataInputStream fromBrains =
        new DataInputStream(new FileInputStream(FileDescriptor.in));
    private final Lineup lineup;

    Seats(Lineup lineup) { this.lineup = lineup; }

    @Override
    public void onBattleStarted(BattleStartedEvent event) {
        List<?> peers = Internals.peers();
        List<String> names = new ArrayList<>();
        peers.forEach(peer -> names.add((String)Internals.get(peer, "statics", "name")));
        try {
            for (int robot = 0; robot < peers.size(); robot++) {
                lineup.requireOwnName(robot, names);
                nameTeammates(peers.get(robot), robot, names);
                if (lineup.isOurs(robot)) {
                    connect(peers.get(robot), names);
                }
            }
        } catch (ReflectiveOperationException e) {
            e.printStackTrace();
            Runtime.getRuntime().halt(1); // the engine would ignore an exception
        }
    }

    /** Before 1.9.4.2 the engine numbers teammates otherwise than robots, so teams fight inside. */
    private void nameTeammates(Object peer, int robot, List<String> names)
        throws IllegalAccessException {
        List<String> teammates = new ArrayList<>();
        for (int other = 0; other < names.size(); other++) {
            if (other != robot && lineup.side(other) == lineup.side(robot)) {
                teammates.add(names.get(other));
            }
        }
        if (!teammates.isEmpty()) {
            Object statics = Internals.get(peer, "statics");
            Internals.field(statics.getClass(), "teammates")
                .set(statics, teammates.toArray(new String[0]));
        }
    }

    private void connect(Object peer, List<String> names) throws ReflectiveOperationException {
        Class<?> adapter =
            (Class<?>)Internals.get(peer, "robotProxy", "robotClassLoader", "robotClass");
        UnaryOperator<byte[]> brain = this::ask;
        Internals.field(adapter, "brain").set(null, brain);
        Internals.field(adapter, "names").set(null, List.copyOf(names));
    }

    /** Runs on an adapter's thread. The answer follows its size. */
    private synchronized byte[] ask(byte[] turn) {
        try {
            toBrains.write(turn);
            byte[] size = new byte[Integer.BYTES];
            fromBrains.readFully(size);
            byte[] answer = new byte[ByteBuffer.wrap(size).order(ByteOrder.nativeOrder()).getInt()];
            fromBrains.readFully(answer);
            return answer;
        } catch (IOException e) {
            PrivilegedAction<byte[]> halt = () -> {
                Runtime.getRuntime().halt(1); // a battle without the brain must not count
                return null;
            };
            return AccessController.doPrivileged(halt);
        }
    }
}
