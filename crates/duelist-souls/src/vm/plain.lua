-- What a script needs beside Lua 5.1 to run as it would on 5.0.

return function(globals)
    -- In 5.0 a `for` can walk a bare table.
    function globals.__each(first, ...)
        if type(first) == "table" then return globals.pairs(first) end
        return first, ...
    end
end
