create table equipment (name text, unit text, state text, hours numeric);
insert into equipment values
  ('Generator 2', 'A', 'fault', 2310),
  ('Air compressor', 'B', 'fault', 4122),
  ('Forklift', 'B', 'fault', 975),
  ('Lift platform', 'B', 'ok', 312);
