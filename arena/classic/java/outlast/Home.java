package outlast;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import java.util.Properties;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;

/** Robocode's working directory, made afresh so that no robot remembers an earlier battle. */
final class Home {
    /** Says why a robot cannot take part. */
    static final class Refusal extends Exception {
        private static final long serialVersionUID = 1;

        Refusal(String message) { super(message); }
    }

    private static final String SAMPLE = "sample.";

    // Robocode would measure the machine and allow a few milliseconds, which starves robots when
    // it is busy.
    private static final String SETTINGS = "robocode.cpu.constant=100000000\n";

    private final Path robots;
    private final Path samples;
    private final Map<String, Path> jars = new HashMap<>(); // by robot

    Home(Path directory, Path samples) throws IOException {
        this.samples = samples;
        robots = Files.createDirectories(directory.resolve("robots"));
        Path config = Files.createDirectories(directory.resolve("config"));
        Files.writeString(config.resolve("robocode.properties"), SETTINGS);
    }

    /** Takes a jar's path or sample.NAME, and returns the name by which Robocode knows it. */
    String install(String robot) throws IOException, Refusal {
        if (robot.startsWith(SAMPLE) && !Files.exists(Path.of(robot))) {
            installSample(robot.substring(SAMPLE.length()));
            return robot;
        }
        Path jar = Path.of(robot);
        if (!Files.isRegularFile(jar)) {
            throw new Refusal("there is no such file; give a robot's jar, or sample.NAME");
        }
        String name = robotIn(jar);
        Path earlier = jars.putIfAbsent(name, jar);
        if (earlier == null) {
            Files.copy(jar, robots.resolve(jars.size() + ".jar"));
        } else if (!Files.isSameFile(earlier, jar)) {
            throw new Refusal(earlier + " holds " + name +
                              " too, and Robocode would load only one");
        }
        return name;
    }

    private void installSample(String name) throws IOException, Refusal {
        Path copies = robots.resolve("sample");
        if (!Files.exists(copies)) {
            Files.createDirectory(copies);
            try (DirectoryStream<Path> files = Files.newDirectoryStream(samples)) {
                for (Path file : files) {
                    Files.copy(file, copies.resolve(file.getFileName()));
                }
            }
        }
        if (!Files.exists(copies.resolve(name + ".properties"))) {
            throw new Refusal("there is no such sample in " + samples);
        }
    }

    /** Of several robots in one jar, it takes the one that the file is named after. */
    private static String robotIn(Path jar) throws IOException, Refusal {
        TreeMap<String, String> names = robotsIn(jar);
        if (names.size() == 1) {
            return names.firstEntry().getValue();
        }
        String namesake = names.get(jar.getFileName().toString().replaceAll("(_[^_]*)?.jar$", ""));
        if (namesake != null) {
            return namesake;
        }
        throw new Refusal(names.isEmpty() ? "it holds no robot"
                                          : "it holds several robots; name the file after one of " +
                                                names.keySet());
    }

    /** Each robot's name with its version, by its class. */
    private static TreeMap<String, String> robotsIn(Path jar) throws IOException, Refusal {
        TreeMap<String, String> names = new TreeMap<>();
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            for (ZipEntry entry : Collections.list(zip.entries())) {
                if (entry.getName().endsWith(".team")) {
                    throw new Refusal("it is a team, and only single robots can take part");
                }
                Properties properties = new Properties();
                if (entry.getName().endsWith(".properties")) {
                    try (InputStream in = zip.getInputStream(entry)) {
                        properties.load(in);
                    }
                }
                String type = properties.getProperty("robot.classname");
                if (type != null) {
                    names.put(type,
                              (type + " " + properties.getProperty("robot.version", "")).trim());
                }
            }
        } catch (ZipException e) {
            throw new Refusal("it is not a jar (" + e.getMessage() + ")");
        }
        return names;
    }
}
