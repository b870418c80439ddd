package outlast;

import java.net.SocketPermission;
import java.security.Permission;

/**
 * Closes a gap in Robocode's sandbox, which lets any code do anything on one of Java's own threads.
 * A robot gets there with a finalizer, and on Java 11 with a static initializer.
 *
 * The command line names this class as the security manager, since Java 18 allows none otherwise.
 */
public final class Guard extends SecurityManager {
    private final SecurityManager robocode; // null until the engine has started

    public Guard() { this(null); }

    private Guard(SecurityManager robocode) { this.robocode = robocode; }

    /** Call it once the engine has put its own manager in place, and before it sees a robot. */
    static void post() {
        if (System.getSecurityManager() != null) {
            System.setSecurityManager(new Guard(System.getSecurityManager()));
        }
    }

    @Override
    public void checkPermission(Permission permission) {
        if (robocode != null) {
            super.checkPermission(permission); // asks whose code it is, on every thread
            // Robocode's manager would ask again, and leave to write a data file is good only once.
            if (permission instanceof SocketPermission) {
                robocode.checkPermission(permission);
            }
        }
    }

    @Override
    public void checkAccess(Thread thread) {
        if (robocode != null) {
            robocode.checkAccess(thread);
        }
    }

    @Override
    public void checkAccess(ThreadGroup group) {
        if (robocode != null) {
            robocode.checkAccess(group);
        }
    }
}
