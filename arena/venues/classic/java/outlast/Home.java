package outlast;

import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import outlast.Robots.Refusal;

/** Robocode's working directory, made afresh so that no robot remembers an earlier battle. */
final class Home {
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
        String name = Robots.name(robot, samples);
        if (Robots.isSample(robot)) {
            installSamples();
            return name;
        }
        Path jar = Path.of(robot);
        Path earlier = jars.putIfAbsent(name, jar);
        if (earlier == null) {
            Files.copy(jar, robots.resolve(jars.size() + ".jar"));
        } else if (!Files.isSameFile(earlier, jar)) {
            throw new Refusal(earlier + " holds " + name +
                              " too, and Robocode would load only one");
        }
        return name;
    }

    private void installSamples() throws IOException {
        Path copies = robots.resolve("sample");
        if (!Files.exists(copies)) {
            Files.createDirectory(copies);
            try (DirectoryStream<Path> files = Files.newDirectoryStream(samples)) {
                for (Path file : files) {
                    Files.copy(file, copies.resolve(file.getFileName()));
                }
            }
        }
    }
}
