package outlast;

import java.lang.reflect.Field;
import java.util.List;
import net.sf.robocode.battle.IBattleManagerBase;
import net.sf.robocode.core.ContainerBase;

/** Reaches the parts of Robocode 1.9.3.9 that its control API does not show. */
final class Internals {
    /** The RobotPeer of each robot in the running battle, in the order of the line-up. */
    static List<?> peers() {
        Object manager = ContainerBase.getComponent(IBattleManagerBase.class);
        return (List<?>)get(manager, "battle", "robots");
    }

    /** Follows a chain of fields. */
    static Object get(Object object, String... names) {
        Object value = object;
        for (String name : names) {
            try {
                value = field(value.getClass(), name).get(value);
            } catch (IllegalAccessException e) {
                throw new IllegalStateException(e);
            }
        }
        return value;
    }

    /** Declared by that class or by one that it extends. */
    static Field field(Class<?> type, String name) {
        try {
            Field field = type.getDeclaredField(name);
            field.setAccessible(true);
            return field;
        } catch (NoSuchFieldException e) {
            return field(type.getSuperclass(), name);
        }
    }

    static Object call(Object object, String method) throws ReflectiveOperationException {
        return object.getClass().getMethod(method).invoke(object);
    }
}
