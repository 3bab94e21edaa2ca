package dev.tarn.spark.host;

import dev.tarn.engine.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A master, and two workers of two cores that Spark takes for two hosts. All listen on loopback. */
final class StandaloneCluster implements AutoCloseable {
    final String master;

    private final Path folder;
    private final List<Process> processes = new CopyOnWriteArrayList<>();

    StandaloneCluster(Path folder) throws IOException, InterruptedException {
        this.folder = folder;
        startDaemon("master.log", "org.apache.spark.deploy.master.Master", "127.0.0.1", "--port", "0");
        master = awaitInLog("master.log", "spark://127.0.0.1:\\d+(?=\\s)");
        List<String> hosts = List.of("127.0.0.1", "localhost");
        for (String host : hosts) {
            String work = folder.resolve("work-" + host).toString();
            startDaemon(
                    host + ".log",
                    "org.apache.spark.deploy.worker.Worker",
                    host,
                    "--cores",
                    "2",
                    "--memory",
                    "2g",
                    "--work-dir",
                    work,
                    master);
        }
        for (String host : hosts) {
            awaitInLog(host + ".log", "Successfully registered");
        }
    }

    private void startDaemon(String log, String mainClass, String host, String... arguments) throws IOException {
        List<String> command =
                java("-Dspark.master.rest.enabled=false", mainClass, "--host", host, "--webui-port", "0");
        command.addAll(List.of(arguments));
        start(command, folder.resolve(log), Map.of());
    }

    /** With Spark's class path. */
    static List<String> java(String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-cp",
                SparkHome.find() + "/jars/*"));
        command.addAll(List.of(arguments));
        return command;
    }

    /** In the log's folder. */
    Process start(List<String> command, Path log, Map<String, String> environment) throws IOException {
        var builder = new ProcessBuilder(command)
                .directory(log.getParent().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME", SparkHome.find().toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", "127.0.0.1"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        processes.add(process);
        return process;
    }

    private String awaitInLog(String log, String pattern) throws IOException, InterruptedException {
        while (true) {
            Matcher found = Pattern.compile(pattern).matcher(Files.readString(folder.resolve(log)));
            if (found.find()) {
                return found.group();
            }
            Thread.sleep(100);
        }
    }

    /** Returns how many there were. */
    int killExecutors() {
        List<ProcessHandle> executors =
                processes.subList(1, 3).stream().flatMap(Process::children).toList();
        executors.forEach(ProcessHandle::destroyForcibly);
        executors.forEach(executor -> executor.onExit().join());
        return executors.size();
    }

    /** What the drivers that workers have run wrote to standard error. */
    String driverLogs() throws IOException {
        var logs = new StringBuilder();
        for (String file : Sandbox.filesUnder(folder)) {
            logs.append(file.matches(".*/driver-[^/]*/stderr") ? Files.readString(folder.resolve(file)) : "");
        }
        return logs.toString();
    }

    @Override
    public void close() {
        for (Process process : processes) {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly().onExit().join();
        }
    }
}
