// Calls to the service. Paths are relative, so that it may stand behind a proxy.

const POLL_MILLIS = 600;

class Unauthorized extends Error {}

async function call(path, options = {}) {
  const headers = {Authorization: `Bearer ${localStorage.getItem('token')}`};
  const response = await fetch(path, {...options, headers}).catch(() => {
    throw new Error('The service does not answer.');
  });
  if (!response.ok) {
    throw new (response.status === 401 ? Unauthorized : Error)((await response.json()).error.message);
  }
  return response;
}

const getJson = async path => (await call(path)).json();
const postJson = async (path, body) => (await call(path, {method: 'POST', body: JSON.stringify(body)})).json();

/** A plain link could not carry the token. */
async function save(path, name) {
  const href = URL.createObjectURL(await (await call(path)).blob());
  html('a', {href, download: name}).click();
  URL.revokeObjectURL(href);
}

/** Shows what went wrong, or with no failure, that all is well again. */
function reportTrouble(failure) {
  const trouble = document.getElementById('trouble');
  trouble.hidden = !failure || failure instanceof Unauthorized;
  show(trouble, failure?.message);
  if (failure instanceof Unauthorized) {
    askForToken();
  }
}

/** Calls `refresh` until it returns true or the signal aborts. It outlasts a restart of the service. */
async function poll(signal, refresh) {
  let failed = false;
  while (!signal.aborted) {
    try {
      const finished = !document.hidden && await refresh();
      if (failed) {
        reportTrouble();
        failed = false;
      }
      if (finished) {
        return;
      }
    } catch (failure) {
      failed = true;
      reportTrouble(failure);
    }
    await new Promise(resume => setTimeout(resume, POLL_MILLIS));
  }
}
