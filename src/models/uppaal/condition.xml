<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE nta PUBLIC '-//Uppaal Team//DTD Flat System 1.6//EN' 'http://www.it.uu.se/research/group/darts/uppaal/flat-1_6.dtd'>
<nta>
  <declaration>
// The condition model as an observer. The constants below hold one case.
const int N = 1; // events
const int K = 1; // obligations
const int UNKNOWN = -1, NONE = -1, GO = 2;

const int[0,2] actions[N] = {1};           // 0 stop or yield, 1 wait, 2 go
const int[-1,K-1] creates[N] = {-1};       // a slot, or NONE
const int[-1,1] observations[N*K] = {-1};  // UNKNOWN, 0 false, 1 true; slot j of event i is at i*K+j
const int[-1,1] preconditions[N] = {-1};   // coded as observations are
const int PRECONDITION = -2;               // stands for the obligation in a record

int[0,N] idx = 0;
bool active[K] = {false};
int[-1,1] known[K] = {-1};
int[-1,1] precondition = -1;
bool bad_hold = false;
bool bad_pre = false;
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
  if (creates[idx] != NONE) active[creates[idx]] = true;
  if (preconditions[idx] != UNKNOWN) precondition = preconditions[idx];
  for (j : int[0,K-1]) {
    if (observations[idx*K+j] != UNKNOWN) known[j] = observations[idx*K+j];
    if (known[j] == 1) active[j] = false;
  }

  if (actions[idx] != GO) return;
  if (precondition == 0) {
    bad_pre = true;
    contradiction(PRECONDITION);
  }
  for (j : int[0,K-1]) {
    if (active[j] &amp;&amp; (known[j] == 0)) {
      bad_hold = true;
      contradiction(j);
    }
    if (active[j] &amp;&amp; (known[j] == UNKNOWN)) insufficient(j);
  }
}
</declaration>
  <template>
    <name>Condition</name>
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
  <system>Observer = Condition(); system Observer;</system>
  <queries>
    <query><formula>A[] not bad</formula><comment/></query>
    <query><formula>A[] not missing</formula><comment/></query>
    <query><formula>A&lt;&gt; Observer.Done</formula><comment/></query>
    <query><formula>E&lt;&gt; Observer.Done &amp;&amp; bad_hold</formula><comment/></query>
    <query><formula>E&lt;&gt; Observer.Done &amp;&amp; bad_pre</formula><comment/></query>
  </queries>
</nta>
