package outlast;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import outlast.Outbox.Kind;

/** The robot or team that a jar's path or sample.NAME stands for, read without running its code. */
public final class Robots {
    /** Says why a side cannot take part. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        Refusal(String message) { super(message); }
    }

    static final Path SAMPLES = Path.of(System.getProperty("outlast.samples"));
    private static final String SAMPLE = "sample.";
    private static final String TEAM = ".team";
    private static final int PROPERTIES_BYTES = 1 << 16;

    final String name;          // with its version
    final List<String> members; // their classes, the leader's first

    private Robots(String name, String version, List<String> members) {
        this.name = (name + " " + version).trim();
        this.members = members;
    }

    /** Takes "team" or "robot", then sources. Reports a size and a name, or a refusal, for each. */
    public static void main(String[] args) throws IOException {
        Outbox out = Outbox.toParent();
        for (int i = 1; i < args.length; i++) {
            try {
                Robots robots = read(args[i], args[0].equals("team"));
                out.begin(Kind.NAME).add(robots.members.size()).add(robots.name);
            } catch (Refusal | IOException | IllegalArgumentException e) {
                out.begin(Kind.REFUSAL).add(i - 1).add(String.valueOf(e.getMessage()));
            }
        }
        out.flush();
    }

    static boolean isSample(String source) {
        return source.startsWith(SAMPLE) && !Files.exists(Path.of(source));
    }

    /**
     * What the file is named after, or else its only robot or team; `team` says which is wanted.
     */
    static Robots read(String source, boolean team) throws IOException, Refusal {
        if (isSample(source)) {
            if (!Files.exists(SAMPLES.resolve(source.substring(SAMPLE.length()) + ".properties"))) {
                throw new Refusal("there is no such sample in " + SAMPLES);
            }
            return new Robots(source, "", List.of(source));
        }
        if (!Files.isRegularFile(Path.of(source))) {
            throw new Refusal("there is no such file; give a robot's jar, or sample.NAME");
        }
        Map<String, Robots> robots = new TreeMap<>();
        Map<String, Robots> teams = new TreeMap<>();
        try (ZipFile jar = new ZipFile(source)) {
            list(jar, robots, teams);
        } catch (ZipException e) {
            throw new Refusal("it is not a jar (" + e.getMessage() + ")");
        }
        String named = Path.of(source).getFileName().toString().replaceAll("(_[^_]*)?\\.jar$", "");
        Map<String, Robots> wanted = team ? teams : robots;
        Map<String, Robots> others = team ? robots : teams;
        if (wanted.containsKey(named) || others.containsKey(named)) {
            return wanted.getOrDefault(named, others.get(named));
        }
        Map<String, Robots> choice = wanted.isEmpty() ? others : wanted;
        if (choice.size() == 1) {
            return choice.values().iterator().next();
        }
        throw new Refusal(choice.isEmpty()
                              ? "it holds no robot"
                              : "it holds several; name the file after one of " + choice.keySet());
    }

    /** Fills both maps by name, without the version. */
    private static void list(ZipFile jar, Map<String, Robots> robots, Map<String, Robots> teams)
        throws IOException {
        for (ZipEntry entry : Collections.list(jar.entries())) {
            String file = entry.getName();
            Properties properties = new Properties();
            if (file.endsWith(".properties") || file.endsWith(TEAM)) {
                try (InputStream in = jar.getInputStream(entry)) {
                    properties.load(new ByteArrayInputStream(in.readNBytes(PROPERTIES_BYTES)));
                }
            }
            String type = properties.getProperty("robot.classname");
            if (file.endsWith(TEAM) && properties.containsKey("team.members")) {
                String name = file.substring(0, file.length() - TEAM.length()).replace('/', '.');
                List<String> members = new ArrayList<>();
                for (String member : properties.getProperty("team.members").split(",")) {
                    members.add(member.trim().replaceAll("[ *].*", "")); // a version may follow
                }
                teams.put(name,
                          new Robots(name, properties.getProperty("team.version", ""), members));
            } else if (type != null) {
                robots.put(type, new Robots(type, properties.getProperty("robot.version", ""),
                                            List.of(type)));
            }
        }
    }
}
