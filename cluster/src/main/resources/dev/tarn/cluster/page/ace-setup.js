// Runs between Ace and its extensions, which would otherwise add styles that the page's policy forbids.

ace.config.set('useStrictCSP', true);
