// The driver for Java: see leetcode.py. The property `classes` lists the student's classes.
package queenslab;

import java.lang.reflect.*;
import java.nio.file.*;
import java.util.*;

class Driver {
    static final List<String> CLASSES = Arrays.asList(System.getProperty("classes").split(","));

    public static void main(String[] arguments) throws Exception {
        String reply = reply(Integer.parseInt(arguments[0]));
        Files.write(Paths.get(arguments[1]), reply.getBytes("UTF-8"));
        System.exit(0); // the student's threads may still be waiting
    }

    static String reply(int n) throws Exception {
        for (String className : CLASSES) {
            Class<?> owner = Class.forName(className, false, Driver.class.getClassLoader());
            Method method = method(owner, "solveNQueens");
            if (method == null || method.getReturnType().isPrimitive()) { // then it is a helper
                method = method(owner, "totalNQueens");
            }
            if (method == null) continue;
            try {
                Object solution = Modifier.isStatic(method.getModifiers()) ? null : instance(owner);
                return "{\"value\": " + json(method.invoke(solution, n)) + "}";
            } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
                return error(wrapper.getCause().toString(), line(wrapper.getCause()));
            }
        }
        return error("it has no main(String[] args), and no method in LeetCode's form", 0);
    }

    static Method method(Class<?> owner, String name) {
        try {
            Method method = owner.getDeclaredMethod(name, int.class);
            method.setAccessible(true);
            return method.getReturnType() == void.class ? null : method;
        } catch (NoSuchMethodException missing) {
            return owner.getSuperclass() == null ? null : method(owner.getSuperclass(), name);
        }
    }

    static Object instance(Class<?> owner) throws Exception {
        boolean isInner = owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
        Class<?> outer = owner.getEnclosingClass();
        Constructor<?> maker =
                isInner ? owner.getDeclaredConstructor(outer) : owner.getDeclaredConstructor();
        maker.setAccessible(true);
        return isInner ? maker.newInstance(instance(outer)) : maker.newInstance();
    }

    static int line(Throwable thrown) {
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (CLASSES.contains(frame.getClassName())) return frame.getLineNumber();
        }
        return 0;
    }

    static String error(String text, int line) {
        return "{\"error\": " + json(text) + ", \"line\": " + line + "}";
    }

    static String json(Object value) {
        if (value == null || value instanceof Number || value instanceof Boolean) return "" + value;
        StringJoiner items = new StringJoiner(",", "[", "]");
        if (value instanceof Iterable) {
            for (Object item : (Iterable<?>) value) items.add(json(item));
        } else if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) items.add(json(Array.get(value, i)));
        } else {
            return '"' + value.toString().replace("\\", "\\\\").replace("\"", "\\\"") + '"';
        }
        return items.toString();
    }
}
