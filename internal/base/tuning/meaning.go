package tuning

// MappedCandidates is how many reachable states are tried as the next state of an ENABLED whose action sets only
// expressions of the variables. A witness is mostly a few steps away, and the search runs once for each state.
const MappedCandidates = 2000
