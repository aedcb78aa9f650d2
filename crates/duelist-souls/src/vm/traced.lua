-- What a rewritten script calls so that each step of it can be told. The last argument is a site.

return function(globals, _, method)
    local tested = method(".tested")

    local function comparison(compare)
        return function(a, b, site)
            local passed = compare(a, b)
            tested(site, passed, a, b)
            return passed
        end
    end

    globals.__at, globals.__in = method(".reached"), method(".entered")
    globals.__lt = comparison(function(a, b) return a < b end)
    globals.__le = comparison(function(a, b) return a <= b end)
    globals.__gt = comparison(function(a, b) return a > b end)
    globals.__ge = comparison(function(a, b) return a >= b end)
    globals.__eq = comparison(function(a, b) return a == b end)
    globals.__ne = comparison(function(a, b) return a ~= b end)
    globals.__if = function(value, site)
        tested(site, value and true or false)
        return value
    end
end
