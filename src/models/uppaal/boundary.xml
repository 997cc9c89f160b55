<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.6//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_6.dtd'>
<nta>
  <declaration>
// The boundary model as an observer. The constants below hold one case.
const int N = 1; // events
const int K = 1; // obligations
const int UNKNOWN = -1, NONE = -1, GO = 2;

const int[0,2] actions[N] = {1};           // 0 stop or yield, 1 wait, 2 go
const int[-1,K-1] creates[N] = {-1};       // a slot, or NONE
const int[-1,1] observations[N*K] = {-1};  // UNKNOWN, 0 false, 1 true; slot j of event i is at i*K+j
const int[-1,2] carry[N*K] = {2};          // -1 uncertain, or one of the three below
const int[0,1] persist[N*K] = {0};         // whether evidence survives a verified link
const int ENDED = 0, VERIFIED = 1, SAME_SCENE = 2;

int[0,N] idx = 0;
bool active[K] = {false};
int[-1,1] known[K] = {-1};
bool linked[K] = {false};
bool bad = false;
bool missing = false;
int[-1,N-1] first_bad_idx = -1;
int[-2,K-1] first_bad_obligation = -1;
int[-1,N-1] first_missing_idx = -1;
int[-1,K-1] first_missing_obligation = -1;

void contradiction(int obligation) {
  if (!bad) {
    first_bad_idx = idx;
    first_bad_obligation = obligation;
  }
  bad = true;
}

void insufficient(int obligation) {
  if (!missing) {
    first_missing_idx = idx;
    first_missing_obligation = obligation;
  }
  missing = true;
}

void step() {
  for (j : int[0,K-1]) {
    if (carry[idx*K+j] != SAME_SCENE) {
      linked[j] = (carry[idx*K+j] == VERIFIED);
      if (carry[idx*K+j] == ENDED) active[j] = false;
      if (!(linked[j] &amp;&amp; (persist[idx*K+j] == 1))) known[j] = UNKNOWN;
    }
    if (creates[idx] == j) {
      active[j] = true;
      linked[j] = true;
      known[j] = UNKNOWN;
    }
    if (linked[j]) {
      if (observations[idx*K+j] != UNKNOWN) known[j] = observations[idx*K+j];
      if (known[j] == 1) active[j] = false;
    }
  }

  if (actions[idx] != GO) return;
  // An unlinked slot's evidence is always unknown, so these two tests cover its link as well.
  for (j : int[0,K-1]) {
    if (active[j] &amp;&amp; (known[j] == 0)) contradiction(j);
    if (active[j] &amp;&amp; (known[j] == UNKNOWN)) insufficient(j);
  }
}
</declaration>
  <template>
    <name>Boundary</name>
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
  <system>Observer = Boundary(); system Observer;</system>
  <queries>
    <query><formula>A[] not bad</formula><comment/></query>
    <query><formula>A[] not missing</formula><comment/></query>
    <query><formula>A&lt;&gt; Observer.Done</formula><comment/></query>
    <query><formula>E&lt;&gt; Observer.Done &amp;&amp; bad</formula><comment/></query>
    <query><formula>E&lt;&gt; Observer.Done &amp;&amp; missing</formula><comment/></query>
  </queries>
</nta>
