package outlast;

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
    /** Takes HOME SAMPLES WIDTH HEIGHT ROUNDS ROBOT... */
    public static void main(String[] args) throws IOException {
        Outbox out = Outbox.toParent();
        Path directory = Path.of(args[0]);
        String[] sources = Arrays.copyOfRange(args, 5, args.length);
        String[] names = install(out, new Home(directory, Path.of(args[1])), sources);

        RobocodeEngine.setLogMessagesEnabled(false);
        RobocodeEngine engine = new RobocodeEngine(directory.toFile());
        engine.addBattleListener(new Pacer());
        engine.addBattleListener(new Reporter(out));
        BattlefieldSpecification field =
            new BattlefieldSpecification(Integer.parseInt(args[2]), Integer.parseInt(args[3]));
        RobotSpecification[] robots = load(out, engine, names);
        engine.runBattle(new BattleSpecification(Integer.parseInt(args[4]), field, robots), true);
        Runtime.getRuntime().halt(0); // robots may have left threads running
    }

    private static String[] install(Outbox out, Home home, String[] sources) {
        String[] names = new String[sources.length];
        for (int i = 0; i < sources.length; i++) {
            try {
                names[i] = home.install(sources[i]);
            } catch (Robots.Refusal | IOException | IllegalArgumentException e) {
                refuse(out, i, e.getMessage());
            }
        }
        return names;
    }

    /** One by one, since the engine silently leaves out a robot that it cannot load. */
    private static RobotSpecification[] load(Outbox out, RobocodeEngine engine, String[] names) {
        RobotSpecification[] robots = new RobotSpecification[names.length];
        for (int i = 0; i < names.length; i++) {
            RobotSpecification[] found = engine.getLocalRepository(names[i]);
            if (found.length != 1) {
                refuse(out, i, "Robocode cannot load " + names[i]);
            }
            robots[i] = found[0];
        }
        return robots;
    }

    private static void refuse(Outbox out, int robot, String reason) {
        out.begin(Kind.REFUSAL).add(robot).add(String.valueOf(reason)).flush();
        Runtime.getRuntime().halt(1);
    }
}
