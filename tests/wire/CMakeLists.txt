orbcade_tests(wire orbcade_wire)
