//! What becomes of a pattern, the cameras that know it, and `--auto`.

mod auto;
mod auto_subject;
mod kinds;
mod views;

/// Bill Gosper's puffer 1: period 128, c/2.
const PUFFER: &str = "b3o6bo5bo6b3o$o2bo5b3o3b3o5bo2bo$3bo4b2obo3bob2o4bo$3bo19bo$3bo2bo13bo2bo$\
                      3bo2b2o11b2o2bo$2bo3b2o11b2o3bo!";

/// The space rake, whose discoverer is unknown: period 20, c/2.
const RAKE: &str = "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$\
                    7b5o4bo2bo$8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!";

/// It becomes Charles Corderman's block-laying switch engine: period 288, c/12.
const SWITCH_ENGINE: &str = "11bobo$2o8bo$2o9bo2bo$13b3o!";

/// Mitchell Riley's breeder.
const BREEDER: &str = "133bo$134bo$130bo3bo$131b4o3$130bo$131bo$132bo$132bo$131b2o4$133bo$134bo\
                       $130bo3bo$131b4o9$96bo$97bo$93bo3bo$94b4o8$3bo$4bo$o3bo$b4o!";

/// A form of Max, the spacefiller that Tim Coe found.
const FILLER: &str = "20b3o$19bo2bo$19bo2bo$13b3o3bo3bo$12bo2bo2bo3bo$5b2o4bo3bo2bo6bo$\
                      5bo5bo10bo3bo$2b4o7bo3bobo2b5o$2bo7bobo11bo$4bo2b2ob3ob2o$\
                      6bo3bobobo2bo2b2obo$b2obo3bobo2bo2bobo3bob2o$3bob2o2bo2bobobo3bo$\
                      11b2ob3ob2o2bo$2bo11bobo7bo$5o2bobo3bo7b4o$o3bo10bo5bo$\
                      bo6bo2bo3bo4b2o$4bo3bo2bo2bo$3bo3bo3b3o$4bo2bo$4bo2bo$4b3o!";
