export const words = (text: string): readonly string[] => text.trim().split(/\s+/);

// A table has up to 21 rows, each with its own name, and some tasks need a name that is still free.
export const PEOPLE = words(`Anna Ben Carl Dan Emma Frank Grace Henry Ian Jack Kate Leo
  Mary Nick Oliver Paul Rachel Sam Tom Victor Alice David Laura Peter`);
export const TOPICS = words(`garden car school doctor party travel kitchen roof gym piano dinner wedding
  office boat camp club farm library market museum pool printer tennis train`);
export const TITLES = words(`river moon rain summer winter ocean forest shadow fire dream storm island
  desert mountain valley cloud thunder snow wind sky lake harbor bridge castle`);
export const ITEMS = words(`lamp chair table cup bag hat coat shirt pen book clock bowl
  plate towel bike ball belt brush candle mirror pillow ring rope tent`);

export const CITIES = words("Paris London Rome Berlin Tokyo Boston");
export const COLORS = words("red blue green yellow black white");
export const DAYS = words("Monday Tuesday Wednesday Thursday Friday Saturday Sunday");
export const GENRES = words("rock jazz pop folk metal blues");
export const MESSAGES = words("hello thanks sorry welcome yes no later soon");
