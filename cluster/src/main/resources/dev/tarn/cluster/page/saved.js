// Shows the job whose data is in the file.

const job = JSON.parse(document.getElementById('data').textContent);
const view = jobView(job, {preview: async path => job.previews[path]});
view.update({state: job.report.result === 'None' ? 'Running' : job.report.result, report: job.report, plan: job.plan});
show(document.querySelector('main'), view);
