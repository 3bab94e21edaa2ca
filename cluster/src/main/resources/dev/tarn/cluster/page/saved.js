// Shows the job whose data is in the file.

import {show} from './dom.js';
import {jobView} from './job-view.js';

const snapshot = JSON.parse(document.getElementById('data').textContent);
const view = jobView(snapshot.job);
show(document.querySelector('main'), view);
view.update({...snapshot, state: snapshot.report.result === 'None' ? snapshot.job.state : snapshot.report.result});
