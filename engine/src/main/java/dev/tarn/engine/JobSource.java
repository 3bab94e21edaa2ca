package dev.tarn.engine;

import dev.tarn.parser.Script;
import java.util.Optional;

/** What a job runs. Only U-SQL has code behind it, and only SQL a session. */
record JobSource(Script script, Language language, CodeBehind codeBehind, Optional<SqlSession> session) {}
