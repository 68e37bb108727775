-- What a check returns: a status and the reason for it.

local verdict = {}

local function constructor(status)
  return function(message)
    return { status = status, message = message }
  end
end

verdict.healthy = constructor("Healthy")
verdict.suspended = constructor("Suspended")
verdict.progressing = constructor("Progressing")
verdict.missing = constructor("Missing")
verdict.degraded = constructor("Degraded")
verdict.unknown = constructor("Unknown")

-- For an object that its controller has not yet judged.
function verdict.waiting()
  return verdict.progressing("Waiting for " .. obj.kind .. " to be reconciled")
end

-- For an object on which Argo CD's own check raises an error, which makes it Unknown there.
function verdict.lacking(field)
  return verdict.unknown(obj.kind .. " has no " .. field .. ", without which Argo CD cannot judge it")
end

-- Says, for example, "Machine is Failed: out of quota". `detail` may be nil.
function verdict.state(state, detail)
  return obj.kind .. " is " .. state .. (detail and ": " .. detail or "")
end

-- Looks `phase` up in a table of constructors. One that is not listed is `otherwise`, by default Unknown.
function verdict.by_phase(phases, phase, detail, otherwise)
  if not phase then
    return verdict.waiting()
  end
  return (phases[phase] or otherwise or verdict.unknown)(verdict.state(phase, detail))
end

-- Says, for example, "2 of 3 replicas are ready".
function verdict.tally(actual, wanted, what)
  return actual .. " of " .. wanted .. " " .. what
end

-- Progressing while there are fewer than wanted; otherwise nil.
function verdict.shortfall(actual, wanted, what)
  if actual < wanted then
    return verdict.progressing(verdict.tally(actual, wanted, what))
  end
end

return verdict
