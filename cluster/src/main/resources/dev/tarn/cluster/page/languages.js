// By a job's type.

export const LANGUAGES = {
  Sql: {
    title: 'SQL',
    sign: '$',
    example: `SELECT 'Hello, ' || name AS text\nFROM (VALUES ('Ada'), ('Grace')) AS people(name);\n`},
  USql: {
    title: 'U-SQL',
    sign: '@',
    example: `DECLARE EXTERNAL @greeting = "Hello";
@rows = SELECT @greeting + ", " + name AS text FROM (VALUES ("Ada"), ("Grace")) AS people(name);
OUTPUT @rows TO "/output/hello.csv" USING Outputters.Csv(outputHeader:true);
`}};

/** What a parameter's value is kept under. SQL's names ignore case. */
export const parameterKey = (name, type) => type === 'Sql' ? name.toLowerCase() : name;
