@echo off
rem Runs Tarn from its archive on Windows. It sizes the whole heap as lib\launcher.sh does, and makes no class-data archive.
setlocal EnableExtensions DisableDelayedExpansion
set "lib=%~dp0..\lib"

set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java"
"%java%" "@%lib%\jvm.options" -version >nul 2>&1
if errorlevel 1 (
    echo error: Tarn needs JDK 17 or later. Install it, or set JAVA_HOME. 1>&2
    exit /b 1
)

rem cmd also splits at an equals sign, so this finds both spellings of an option.
set "memory="
set "on=none"
:next_argument
if "%~1"=="" goto arguments_read
if "%~1"=="--memory" set "memory=%~2"
if "%~1"=="--on" set "on=%~2"
shift
goto next_argument
:arguments_read

set "heap=-XX:MaxRAMPercentage=45"
if defined memory call :size_heap

if "%on:~0,5%"=="spark" goto on_spark
if "%on%"=="local" goto on_spark
if "%on:~0,6%"=="local[" goto on_spark
"%java%" "@%lib%\jvm.options" -XX:+UseParallelGC %heap% -XX:NewRatio=15 -XX:MaxTenuringThreshold=0 %TARN_JAVA_OPTIONS% -jar "%lib%\tarn.jar" %*
exit /b %errorlevel%

:on_spark
if not exist "%SPARK_HOME%\jars" (
    echo error: Running on Spark needs Spark 4. Install it, and set SPARK_HOME. 1>&2
    exit /b 1
)
"%java%" "@%lib%\jvm.options" "@%lib%\spark.options" -XX:+UseParallelGC %heap% %TARN_JAVA_OPTIONS% -cp "%SPARK_HOME%\conf;%lib%\tarn-spark.jar;%SPARK_HOME%\jars\*" dev.tarn.spark.rdd.Submit "%lib%\tarn.jar" %*
exit /b %errorlevel%

rem A size that is not valid leaves the default in place, and Tarn then says what is wrong with it.
:size_heap
if /i "%memory:~-1%"=="b" set "memory=%memory:~0,-1%"
if not defined memory exit /b
set "unit=0"
if /i "%memory:~-1%"=="m" set "unit=1"
if /i "%memory:~-1%"=="g" set "unit=1024"
if /i "%memory:~-1%"=="t" set "unit=1048576"
for /f "tokens=1 delims=." %%a in ("%memory:~0,-1%.0.0") do set "whole=%%a"
for /f "tokens=2 delims=." %%a in ("%memory:~0,-1%.0.0") do set "fraction=%%a"
rem Thousandths, after a 1 that keeps 050 from being read as octal.
set "fraction=1%fraction%00"
set "fraction=%fraction:~0,4%"
set /a "megabytes = whole * unit + (fraction - 1000) * unit / 1000 - 128"
if %megabytes% geq 384 if %megabytes% leq 4194176 set "heap=-Xmx%megabytes%m"
exit /b
