// Answers may come in another order than their questions.

/** Makes a function that takes a promise. Of the last one only, it shows the value or `{error}`. */
export function showingLatest(draw) {
  let latest;
  return async answer => {
    latest = answer;
    const value = await answer.catch(failure => ({error: failure.message}));
    if (latest === answer) {
      draw(value);
    }
  };
}
