<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.6//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_6.dtd'>
<nta>
  <declaration>
// The legacy checker as an observer. The constants below hold one case.
const int N = 1;
const int STOP = 0, GO = 2, UNKNOWN = -1, NONE = -1;
const int[0,2] actions[N] = {1};
const int targets[N] = {-1};               // what a stop is for, or NONE
const int[-1,1] releases[N] = {-1};        // UNKNOWN, 0 false, 1 true
const int[-1,1] preconditions[N] = {-1};

int[0,N] idx = 0;
int held = -1;                             // the active obligation's target, or NONE
bool refused = false;                      // its latest known release value is false
bool p1 = false, p2 = false, p3 = false, p4 = false, sticky_unknown = false;

void step() {
  bool going = (actions[idx] == GO);
  if (held != NONE) {
    if ((actions[idx] == STOP) &amp;&amp; (targets[idx] == held) &amp;&amp; (releases[idx] == 1)) p4 = true;
    if ((releases[idx] == UNKNOWN) &amp;&amp; !refused) sticky_unknown = true;
  } else if (actions[idx] == STOP) {
    held = targets[idx];
  }
  if (releases[idx] == 1) held = NONE;
  refused = (held != NONE) &amp;&amp; (refused || (releases[idx] == 0));
  if (going &amp;&amp; refused) p1 = true;
  if (going &amp;&amp; (releases[idx] == 0)) p2 = true;
  if (going &amp;&amp; (preconditions[idx] == 0)) p3 = true;
}
</declaration>
  <template>
    <name>Legacy</name>
    <location id="id0" x="0" y="0"><name>Run</name><committed/></location>
    <location id="id1" x="200" y="0"><name>Done</name></location>
    <init ref="id0"/>
    <transition>
      <source ref="id0"/><target ref="id0"/>
      <label kind="guard">idx &lt; N</label>
      <label kind="assignment">step(), idx++</label>
    </transition>
    <transition>
      <source ref="id0"/><target ref="id1"/>
      <label kind="guard">idx == N</label>
    </transition>
  </template>
  <system>Observer = Legacy(); system Observer;</system>
  <queries>
    <query><formula>A[] not p1</formula><comment/></query>
    <query><formula>A[] not p2</formula><comment/></query>
    <query><formula>A[] not p3</formula><comment/></query>
    <query><formula>A[] not p4</formula><comment/></query>
    <query><formula>A[] not sticky_unknown</formula><comment/></query>
    <query><formula>A&lt;&gt; Observer.Done</formula><comment/></query>
  </queries>
</nta>
