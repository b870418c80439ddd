package outlast;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import robocode.control.BattleSpecification;
import robocode.control.BattlefieldSpecification;
import robocode.control.RobocodeEngine;

/** Fights one battle through Robocode's control API, and reports it on descriptor 3. */
public final class Host {
    /** Takes HOME WIDTH HEIGHT ROUNDS, then SOURCE SIZE for each side. */
    public static void main(String[] args) throws IOException {
        Outbox out = Outbox.toParent();
        System.setIn(InputStream.nullInputStream()); // the sandbox lets robots read it
        Home home = new Home(Path.of(args[0]));
        RobocodeEngine.setLogMessagesEnabled(false);
        RobocodeEngine engine = new RobocodeEngine(Path.of(args[0]).toFile());
        Guard.post();

        Lineup lineup = new Lineup(out, engine, home);
        engine.addBattleListener(lineup);
        for (int i = 4; i < args.length; i += 2) {
            lineup.addSide(args[i], Integer.parseInt(args[i + 1]));
        }
        engine.addBattleListener(new Seats(lineup));
        engine.addBattleListener(new Pacer());
        engine.addBattleListener(new Reporter(out, lineup));
        BattlefieldSpecification field =
            new BattlefieldSpecification(Integer.parseInt(args[1]), Integer.parseInt(args[2]));
        engine.runBattle(new BattleSpecification(Integer.parseInt(args[3]), field, lineup.finish()),
                         true);
        Runtime.getRuntime().halt(0); // robots may have left threads running
    }
}
