---- MODULE Functions ----
EXTENDS Integers, Folds
LOCAL INSTANCE KinductFold
LOCAL INSTANCE KinductChecks

Range(fun) == {fun[key] : key \in DOMAIN fun}
Restrict(fun, keys) == [key \in keys |-> fun[key]]
RestrictDomain(fun, Keep(_)) == [key \in {k \in DOMAIN fun : Keep(k)} |-> fun[key]]
RestrictValues(fun, Keep(_)) == [key \in {k \in DOMAIN fun : Keep(fun[k])} |-> fun[key]]
IsRestriction(part, whole) == \A key \in DOMAIN part : key \in DOMAIN whole /\ part[key] = whole[key]
Pointwise(left, right, Combine(_, _)) == [key \in DOMAIN left |-> Combine(left[key], right[key])]

Inverse(fun, keys, vals) ==
  [val \in vals |-> CHOOSE key \in keys : fun[key] = val \/ \A other \in DOMAIN fun : fun[other] # val]

IsInjective(fun) == \A one, two \in DOMAIN fun : one = two \/ fun[one] # fun[two]
AntiFunction(fun) ==
  Provided(IsInjective(fun), "AntiFunction is applied to a function that takes some value twice",
           [val \in Range(fun) |-> CHOOSE key \in DOMAIN fun : fun[key] = val])
LOCAL Covers(fun, vals) == \A val \in vals : \E key \in DOMAIN fun : fun[key] = val
Injection(keys, vals) == {fun \in [keys -> vals] : IsInjective(fun)}
Surjection(keys, vals) == {fun \in [keys -> vals] : Covers(fun, vals)}
Bijection(keys, vals) == {fun \in [keys -> vals] : IsInjective(fun) /\ Covers(fun, vals)}
ExistsInjection(keys, vals) == \E fun \in [keys -> vals] : IsInjective(fun)
ExistsSurjection(keys, vals) == \E fun \in [keys -> vals] : Covers(fun, vals)
ExistsBijection(keys, vals) == \E fun \in [keys -> vals] : IsInjective(fun) /\ Covers(fun, vals)

LOCAL FoldValues(Combine(_, _), base, fun, keys) == FoldInOrder(LAMBDA key, sum : Combine(fun[key], sum), base, keys)
\* DOMAIN fails on what is no function, also if there are no keys.
FoldFunctionOnSet(Combine(_, _), base, fun, keys) == IF IsFunction(fun) THEN FoldValues(Combine, base, fun, keys) ELSE DOMAIN fun
FoldFunction(Combine(_, _), base, fun) == FoldValues(Combine, base, fun, DOMAIN fun)
SumFunctionOnSet(fun, keys) == FoldInOrder(LAMBDA key, sum : sum + fun[key], 0, keys)
SumFunction(fun) == SumFunctionOnSet(fun, DOMAIN fun)
====
