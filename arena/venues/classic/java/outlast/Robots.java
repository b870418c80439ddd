package outlast;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Properties;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import outlast.Outbox.Kind;

/** Tells which robot a jar's path or sample.NAME stands for, without running any of its code. */
public final class Robots {
    /** Says why a robot cannot take part. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        Refusal(String message) { super(message); }
    }

    private static final String SAMPLE = "sample.";

    /** Takes SAMPLES ROBOT..., and reports a name or a refusal for each robot. */
    public static void main(String[] args) throws IOException {
        Outbox out = Outbox.toParent();
        for (int i = 1; i < args.length; i++) {
            try {
                String name = name(args[i], Path.of(args[0]));
                out.begin(Kind.NAME).add(name);
            } catch (Refusal | IOException | IllegalArgumentException e) {
                out.begin(Kind.REFUSAL).add(i - 1).add(String.valueOf(e.getMessage()));
            }
        }
        out.flush();
    }

    static boolean isSample(String robot) {
        return robot.startsWith(SAMPLE) && !Files.exists(Path.of(robot));
    }

    /** The name by which Robocode knows it. */
    static String name(String robot, Path samples) throws IOException, Refusal {
        if (isSample(robot)) {
            if (!Files.exists(samples.resolve(robot.substring(SAMPLE.length()) + ".properties"))) {
                throw new Refusal("there is no such sample in " + samples);
            }
            return robot;
        }
        if (!Files.isRegularFile(Path.of(robot))) {
            throw new Refusal("there is no such file; give a robot's jar, or sample.NAME");
        }
        try (ZipFile jar = new ZipFile(robot)) {
            return robotIn(jar, Path.of(robot).getFileName().toString());
        } catch (ZipException e) {
            throw new Refusal("it is not a jar (" + e.getMessage() + ")");
        }
    }

    /** The robot that the file is named after, or else its only one, unless it is a team's jar. */
    private static String robotIn(ZipFile jar, String fileName) throws IOException, Refusal {
        TreeMap<String, String> names = robotsIn(jar);
        String named = fileName.replaceAll("(_[^_]*)?\\.jar$", "");
        if (names.containsKey(named)) {
            return names.get(named);
        }
        if (jar.getEntry(named.replace('.', '/') + ".team") != null) {
            throw new Refusal("it is a team, and only single robots can take part");
        }
        if (names.size() == 1) {
            return names.firstEntry().getValue();
        }
        throw new Refusal(names.isEmpty() ? "it holds no robot"
                                          : "it holds several robots; name the file after one of " +
                                                names.keySet());
    }

    /** Each robot's name with its version, by its class. */
    private static TreeMap<String, String> robotsIn(ZipFile jar) throws IOException {
        TreeMap<String, String> names = new TreeMap<>();
        for (ZipEntry entry : Collections.list(jar.entries())) {
            Properties properties = new Properties();
            if (entry.getName().endsWith(".properties")) {
                try (InputStream in = jar.getInputStream(entry)) {
                    properties.load(in);
                }
            }
            String type = properties.getProperty("robot.classname");
            if (type != null) {
                names.put(type, (type + " " + properties.getProperty("robot.version", "")).trim());
            }
        }
        return names;
    }
}
