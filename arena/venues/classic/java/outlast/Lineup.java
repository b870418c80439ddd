package outlast;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.sf.robocode.security.HiddenAccess;
import outlast.Outbox.Kind;
import outlast.Robots.Refusal;
import robocode.control.RobocodeEngine;
import robocode.control.RobotSpecification;
import robocode.control.events.BattleAdaptor;
import robocode.control.events.BattleErrorEvent;

/** The battle's robots, side by side. It ends the process if one of them cannot take part. */
final class Lineup extends BattleAdaptor {
    private final Outbox out;
    private final RobocodeEngine engine;
    private final Home home;
    private final List<RobotSpecification> robots = new ArrayList<>();
    private final List<Integer> sides = new ArrayList<>(); // by robot
    private final List<Boolean> ours = new ArrayList<>();  // by side
    private final List<String> errors = new ArrayList<>(); // the engine's, until the battle starts
    private boolean complete;

    Lineup(Outbox out, RobocodeEngine engine, Home home) {
        this.out = out;
        this.engine = engine;
        this.home = home;
    }

    /** Takes a jar's path or sample.NAME, or "" for that many adapters. */
    void addSide(String source, int size) {
        int side = ours.size();
        ours.add(source.isEmpty());
        try {
            List<String> members = source.isEmpty()
                                       ? Collections.nCopies(size, Adapter.class.getName())
                                       : Robots.read(source, size > 1).members;
            if (members.size() != size) {
                throw new Refusal("it has " + members.size() + " robots, not " + size);
            }
            Path root = home.install(source);
            for (String member : members) {
                RobotSpecification robot = load(root, member);
                // The engine cuts a number of this form off a team's name.
                HiddenAccess.setTeamName(robot, size > 1 ? String.format("team[%4d]", side) : null);
                robots.add(robot);
                sides.add(side);
            }
        } catch (Refusal | IOException | IllegalArgumentException |
                 ReflectiveOperationException e) {
            refuse(side, e.getMessage());
        }
    }

    /** Not by name, which any other jar could hold too. */
    private RobotSpecification load(Path root, String type)
        throws Refusal, ReflectiveOperationException {
        for (RobotSpecification robot : engine.getLocalRepository()) {
            Object item = HiddenAccess.getFileSpecification(robot);
            if (robot.getClassName().equals(type) && !(Boolean)Internals.call(item, "isTeam") &&
                robot.getJarFile().getName().replace("!", "").equals(root.toFile().getName()) &&
                (Boolean)Internals.call(item, "validate")) {
                return robot;
            }
        }
        String prefix = "Got an error with " + type + ": ";
        String cause = errors.stream()
                           .filter(error -> error.contains(type))
                           .map(error -> error.replace(prefix, ""))
                           .findFirst()
                           .orElse("the jar has no such class that is a robot");
        throw new Refusal("Robocode cannot load " + type + ": " + cause);
    }

    @Override
    public void onBattleError(BattleErrorEvent event) {
        if (!complete) {
            errors.add(event.getError());
        }
        System.err.println(event.getError());
    }

    RobotSpecification[] finish() {
        complete = true;
        return robots.toArray(new RobotSpecification[0]);
    }

    int side(int robot) { return sides.get(robot); }

    boolean isOurs(int robot) { return ours.get(side(robot)); }

    /** Robots know each other by name, and a version can pose as the number of a namesake. */
    void requireOwnName(int robot, List<String> names) {
        String version = String.valueOf(robots.get(robot).getVersion());
        if (Collections.frequency(names, names.get(robot)) > 1 &&
            names.get(robot).endsWith(version)) {
            refuse(side(robot), "its version makes it pass for " + names.get(robot));
        }
    }

    void refuse(int side, String reason) {
        out.begin(Kind.REFUSAL).add(side).add(String.valueOf(reason)).flush();
        Runtime.getRuntime().halt(1);
    }
}
