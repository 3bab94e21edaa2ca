// The service names options as its API and the command line do. These are the page's names for them.

const FIELDS = {degreeOfParallelism: 'AUs', priority: 'Priority', maxCost: 'The cost limit', name: 'Name'};

export const refusalInOwnWords = message => message
  .replace(/^(degreeOfParallelism|priority|maxCost|name)(?= must )/, field => FIELDS[field])
  .replace(/^The request has no script\..*/, 'The script is empty.');

export const fixInOwnWords = fix => fix
  .replace(/^Raise --max-cost/, 'Raise the cost limit')
  .replace(/^Give it one with --param .*/, 'Give it one in its field under the script.')
  .replace(/with --param(?=[.,])/, 'as a parameter')
  .replace(/use --au and --memory/, 'ask for more AUs');
