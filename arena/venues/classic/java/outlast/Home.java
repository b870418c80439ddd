package outlast;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import outlast.Robots.Refusal;

/** Robocode's working directory, made afresh so that no robot remembers an earlier battle. */
final class Home {
    // Robocode would measure the machine and allow a few milliseconds, which starves robots when
    // it is busy.
    private static final String SETTINGS = "robocode.cpu.constant=100000000\n";
    private static final int DEEPEST_JAR = 4;

    private final Path robots;
    private final Map<String, Path> copies = new HashMap<>(); // by source

    Home(Path directory) throws IOException {
        robots = Files.createDirectories(directory.resolve("robots"));
        Path config = Files.createDirectories(directory.resolve("config"));
        Files.writeString(config.resolve("robocode.properties"), SETTINGS);
    }

    /** Takes a jar's path, sample.NAME or "" for the adapter. Returns its classes' root. */
    Path install(String source) throws IOException, Refusal {
        if (Robots.isSample(source)) {
            installSamples();
            return robots;
        }
        if (!copies.containsKey(source)) {
            Path jar = Path.of(source.isEmpty() ? System.getProperty("outlast.adapter") : source);
            try (InputStream in = Files.newInputStream(jar)) {
                requireTame(new ZipInputStream(in), 0);
            }
            copies.put(source, Files.copy(jar, robots.resolve(copies.size() + ".jar")));
        }
        return copies.get(source);
    }

    /** The engine unpacks data files wherever their names lead, from jars within jars too. */
    private static void requireTame(ZipInputStream jar, int depth) throws IOException, Refusal {
        for (ZipEntry entry = jar.getNextEntry(); entry != null; entry = jar.getNextEntry()) {
            if (List.of(entry.getName().split("/")).contains("..") || depth > DEEPEST_JAR) {
                throw new Refusal("its entry " + entry.getName() + " leads out of bounds");
            }
            if (entry.getName().matches("(?is).*\\.(jar|zip)")) {
                try {
                    requireTame(new ZipInputStream(jar), depth + 1);
                } catch (IOException | IllegalArgumentException e) {
                    continue; // a torn data file, of which the engine can unpack no more
                }
            }
        }
    }

    private void installSamples() throws IOException {
        Path folder = robots.resolve("sample");
        if (!Files.exists(folder)) {
            Files.createDirectory(folder);
            try (DirectoryStream<Path> files = Files.newDirectoryStream(Robots.SAMPLES)) {
                for (Path file : files) {
                    Files.copy(file, folder.resolve(file.getFileName()));
                }
            }
        }
    }
}
