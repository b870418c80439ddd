package outlast;

import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import outlast.Outbox.Kind;
import robocode.control.BattleSpecification;
import robocode.control.BattlefieldSpecification;
import robocode.control.RobocodeEngine;
import robocode.control.RobotSpecification;

/** Fights one battle through Robocode's control API, and reports it on descriptor 3. */
public final class Host {
    private static final Outbox out = openReport();

    /** Takes HOME SAMPLES WIDTH HEIGHT ROUNDS ROBOT... */
    public static void main(String[] args) throws IOException {
        Path directory = Path.of(args[0]);
        String[] seats = Arrays.copyOfRange(args, 5, args.length);
        String[] names = install(new Home(directory, Path.of(args[1])), seats);

        RobocodeEngine.setLogMessagesEnabled(false);
        RobocodeEngine engine = new RobocodeEngine(directory.toFile());
        engine.addBattleListener(new Pacer());
        engine.addBattleListener(new Reporter(out));
        BattlefieldSpecification field =
            new BattlefieldSpecification(Integer.parseInt(args[2]), Integer.parseInt(args[3]));
        RobotSpecification[] robots = load(engine, seats, names);
        engine.runBattle(new BattleSpecification(Integer.parseInt(args[4]), field, robots), true);
        Runtime.getRuntime().halt(0); // robots may have left threads running
    }

    private static Outbox openReport() {
        try {
            return new Outbox(new FileOutputStream("/dev/fd/3"));
        } catch (IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String[] install(Home home, String[] seats) {
        String[] names = new String[seats.length];
        for (int i = 0; i < seats.length; i++) {
            try {
                names[i] = home.install(seats[i]);
            } catch (Home.Refusal | IOException | IllegalArgumentException e) {
                refuse(seats[i], e.getMessage());
            }
        }
        return names;
    }

    /** One by one, since the engine silently leaves out a robot that it cannot load. */
    private static RobotSpecification[] load(RobocodeEngine engine, String[] seats,
                                             String[] names) {
        RobotSpecification[] robots = new RobotSpecification[seats.length];
        for (int i = 0; i < seats.length; i++) {
            RobotSpecification[] found = engine.getLocalRepository(names[i]);
            if (found.length != 1) {
                refuse(seats[i], "Robocode cannot load " + names[i]);
            }
            robots[i] = found[0];
        }
        return robots;
    }

    private static void refuse(String seat, String reason) {
        out.begin(Kind.REFUSAL).add(seat + ": " + reason).flush();
        Runtime.getRuntime().halt(1);
    }
}
