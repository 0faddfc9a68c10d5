package lang

import snowball "github.com/kljensen/snowball/english"

// English asks by putting a helping verb before its subject. The more a pair of
// words can also stand in a statement, the nearer the start it has to be:
// "should we" asks anywhere, and "is it" does not in "the trouble is it leaks".
const (
	enHelper  = "is|are|was|were|do|does|did|can|could|should|would|will|shall|has|have|am|" + enDenied
	enDenied  = "isnt|arent|wasnt|werent|doesnt|didnt|cant|couldnt|shouldnt|wouldnt|wont|hasnt|havent|dont"
	enModal   = "would|could|should|will|can|might|wouldnt|couldnt|shouldnt|wont"
	enPerson  = "i|we|you|u|they|he|she"
	enThing   = "it|this|that|there|these|those"
	enArticle = "the|a|an|my|our|your|any|all|anything|something|anyone|someone"
	enWhat    = "what|why|how|where|when|which|who"
	enVerb    = "be|mean|work|help|need|make|break|affect|cause|matter|look|have|support|require|handle|happen|still|also|really|actually"
	enAdvice  = "ideas|suggestions|alternatives|recommendations|advice|tips|pros|opinion|thoughts|take|feedback|overview|rundown|explanation"
	enOffer   = "i can|could|will|would"
)

var english = language{
	stemmer: snowball.Stem,
	stopWords: `a about again all also am an and any are aren as at be been being but by can could d did didn do does
		doesn doing don for from had has have here how i if in into is isn it its just ll m me my no not now of on or our
		re s shall should so some still t than that the their them then there these they this those to us ve was wasn we
		were what when where which who why will with won would you your`,
	vagueWords: `actually after because before cannot couldn else even get got he her his hmm instead know let like make maybe mean
		might more much must need ok okay one only other out over please pls really right said same say see she shouldn something
		such sure thing things think though too up very want way well whether while wouldn yeah yes yet`,
	padding:       "a an the is are do does again please sorry so ok okay and also but hey hmm um wait just exactly actually btw q thanks",
	abbreviations: "e.g i.e eg ie vs cf approx incl resp mr mrs dr",

	fillers: `ok okay k alright and or now yes yeah yep no nope hmm hmmm hm um umm uh hey hi hello oh ah well wait btw actually
		anyway anyways just cool great nice good perfect awesome lol thanks thx sorry please pls quick question first
		specifically honestly basically meanwhile again`,
	joiners: "but so also then",
	questions: `
		~whats|whys|hows|wheres|whos, whats next|left|wrong|the, ~what|how|why about, what|how about, what if, ~why not * * *, did it|that|this work|help|pass$, ^r u, ^done|finished|ready yet$
		~why|how|where|when|who ` + enHelper + `, ~what is|are|can|could|should|would|will, ~what was|were ` + enArticle + `|` + enThing + `
		~what !i|we|you|it|they|to is|are|do|does|did|should|would|can|will, ^which !i|we|you|it|they|then|also is|are|do|does|did|should|would|can|will
		 ~which is|are better|best|faster|right|correct
		~what else|now|next, ~what you|u recommend|suggest|think, ~how come, ~which should|would|do i|we|you
		~in|on|from|for|at|to which|what * is|are|do|does|did|should|would|can
		what|where is|are a|an|the|this|that|these|those|my|our|your, which one is|do|does|should|would, what happened$, any idea|ideas why|how|what
		what|why|how|where do|does|did|doesnt|didnt, why|how is|are|isnt|arent|was|were|cant|wont
		what|why|how|where|when can|could|should|would|will ` + enPerson + `|it|this|that
		how many|much|long|often|far|big|well do|does|did|is|are|will|would|should i|we|you|it|this|that|they|the
		^is|are|does|did|was|were|isnt|arent|am *, ^has|` + enDenied + ` ` + enThing + `|the|my|our|your|they|_, ^has !been been|-ed
		^` + enModal + ` ` + enThing + `|` + enArticle + `|they|-ing|_, ^` + enModal + ` !we|you|u|be|have|not|need|like|love|probably|also|just|still|never|rather|really|actually|now|only|definitely|all ` + enVerb + `, ~would|could|should|will the|a|an|my|our
		~is|are|was|were|does|did|has|will|would|could|should|can|` + enDenied + ` it|this|there|they
		~is|was|does|did|will|would|could|isnt|doesnt|wouldnt that, ~are|were these|those|all|any, ~are|does|did the|my|our|your
		~do|dont|did|didnt|have|havent|are|arent|were|was|cant|couldnt ` + enPerson + `, ~will|would we|i
		^do the|these|those|all * pass|work|need|match|cover|exist|still|fail, ^do -s pass|work|need|match|cover|exist|still|fail|have, ^have the|these|those|all * -ed|been
		do|did|should|shall|shouldnt|are|arent we, do|did|should|shall|shouldnt|am|can|could i, did|didnt|are you, wouldnt you
		do|dont you|u think|know|mean|have|see|recommend|agree|need|want|remember, ~would you recommend|suggest|say|agree|prefer|use|choose|rather
		does|doesnt|would|wouldnt|will|wont|could|should|shouldnt it|this|that|there ` + enVerb + `
		is|are there a|an|any|anything|something|another, isnt it$
		is it|this|that possible|ok|okay|safe|worth|better|normal|correct|right|expected|because|intended|necessary
		~any idea|ideas|clue|thoughts|reason|suggestions|recommendations|tips|advice|concerns|progress|news|way|chance, ~any update|updates$, ~any update|updates on|from
		^anything else|left|missing, ^thoughts$, ^thoughts on|about, wdyt
		i|im wonder|wondering, am|was wondering, i still|also|just wonder, ^wondering if|whether|why|how|what, curious ` + enWhat + `|if|whether`,
	topics: `
		^why|what|how|which|who|whose, ~why *, ~which one|ones|of, ~what happens|happened|exactly|other|kind|to
		~how to|many|much|long|often|far|big|good|well, ~where to|exactly, ^difference between, ^pros and cons, ^best way to`,
	tellMe: `
		~explain, ^elaborate|clarify|eli5
		can|could|would you|u explain|elaborate|clarify|describe|confirm|remind|recommend
		can|could|would you|u please|pls|briefly|also explain|elaborate|clarify|describe|confirm|remind
		tell|remind me ` + enWhat + `|whether|if|about|more|again|the|your, show|teach me how|why|where, let me know what you think, help me understand, walk me through
		give me ` + enAdvice + `, give me * ` + enAdvice + `, give me * * ` + enAdvice + `, give me ... options for -ing, ~suggest|brainstorm some|ideas|names|ways|alternatives
		dont understand|get why|how|what, sure i understand why|how|what, what i dont understand|get, want|like|trying to know|understand ` + enWhat + `|if|whether, ^i|id want|like to understand`,
	embedding: `
		^what i|we|you|a|an|follows|matters, ^what the * -ed|-s, ^what * me is, ^how i|we|it|you|the, ^why im, ^why i ask|say|care
		~which is|are|means|was|will|would|makes|should|also|then|i|we|it|you|the|this|that, ~what would|will ... is, ~whats * is, ~whats more|worse|better$
		nor|neither|than do|did|should|am|are|can i|we, ~do i|we|you$, ~why not$, ~as|like, ~is fine|ok|good, ^does|did|is|are|was|were not|nothing|no|been|able, ^did a|some, ^did the same, ^does the job|trick$
		tell me when, tell me what you -ed|did|find|found, ~have you$, ~dont you dare|ever, ~explain ... in|to the readme|docs|comment|comments|pr|commit|user
		see|check|know|fix|out|at|on|of whats, see|check|verify|out|at|show|shows|print|log|mention|document what|how|where|which, that|which|it|he|she does that|this|it
		 ^it|this|that looks|sounds|worked, ^it|this|that|we|you need|needs|should|must|have|has|cant
		to|im|ill|will|me explain, i|we|you did you|we|i, can|could you|u ... do|should we|i`,
	describing:  "cover|covering|include|including|document|describe|describing|write|list|summarize|summarise|mention|outline|review|check|verify|note",
	guesses:     `^the|this|that|thats|it|its|there|theres|they|these|those|we|our|my *, ^you mean|are|did|have, right|correct$, or not$`,
	suggestions: `can|could we, not sure why|how`,

	confirmations: "yes|yep|no|nope|correct$, not quite|yet|really|exactly",
	waitsOnPerson: `
		say the word, say so|go|which|when, give the word, give me the word|go-ahead|green, ~your call|choice, its|is|thats your call|decision
		for|need|needs|on your go-ahead|approval|confirmation|decision|call|answer|go|ok|sign-off|input
		tell me which|whether|if|what|when|how|where|and|once|to, let me know which|whether|when|what|how|where|once|your|and, ~then let|tell me
		~shall|should i, ready to push|commit|merge|proceed|start|deploy|go|continue ... when|whenever you|youre|youve
		^confirm|approve, ^choose|pick one|which|a|an|between, ~once|after you confirm|approve|choose|decide|pick, ~once you|youve|youre ... ill
		please confirm|choose|pick|approve|provide|share|paste|send|specify, ^reply|answer with|yes|_
		~paste|send|share ... and ill|i, and share|paste|send the|me, report back what|with|if, questions|decisions|calls ... for|from you, up to you`,
	blocked: `
		im|am|we|work blocked|stuck|paused ... you|your|youve, ^blocked ... you|your|youve, awaits|awaiting your, requires your go-ahead|approval|confirmation|decision
		waiting for|on you|your, i cant|cannot ... until|unless|without you|your|youve, i wont ... until you|youve, ill hold|wait|pause|stop ... until|for you|your|youve
		cant|cannot|unable ... continue|proceed|further ... until|unless|without, i need you, i need ... from you, i need ... to continue|proceed
		you|youll need|have to ... before|so i, i need ... before i, ~please run|log|sign|authenticate|grant|restart ... and|then|so i|ill`,
	offers: `
		want|like me to, if you want me, let me know if you|youd want|like|prefer|rather|would, ~happy|glad to, im happy|glad to, ~shall|should i also
		~if you|youd want|like|prefer|rather|wish ... ` + enOffer + `, ~if you|youd ... ill, ~if useful|helpful|needed ... ` + enOffer + `
		i can|could ... if you|youd want|like|prefer|rather, i can|could ... if useful|helpful, i can|could ... if that|it helps, say the word and|if`,
	goAheads:   "proceed|continue, go ahead|on|with, before i, your call, or do|would|should|shall|are|is|want, ~or *",
	addresses:  "i|me|we|you|your|youd|want|which|ok|okay|proceed|ready|sound|sounds|go|prefer|should",
	choosing:   "which|option|options|pick|choose|choice|prefer|either|both, your call, should|shall i|we$, me to$, you want|like|prefer|mean|rather$, you want|like to$",
	explaining: "^why, ^how does|did|come, what does this|that mean, you asked, ^the *$$, ^the * *$$, ^the * * *$$, ^what changed|happened|went",
	rhetorical: `
		~who would|knew|knows|needs|cares|said|doesnt|could, what could ... wrong, whats not to, what more could, what are the odds, can you believe, guess what
		~how cool|neat|nice|great|weird|hard is|was|can|could, ~isnt that|it nice|neat|cool|great|funny|ironic|something, ~huh|eh$$
		^pretty|neat|cool|simple|easy|funny|weird|classic|sneaky ... right|no$$, ^not bad, ^go figure, isnt|doesnt|arent it|they always$$`,
	otherwise: "or",
	signOffs: `
		anything|something else, any|other|more|further|have questions, let me know when you want|are, need anything, if you|youd want|need|like any, more detail|details, what you think
		how can|may i help|assist, happy|glad to help|assist|answer, ^hope, feel free, let me know how it|that goes
		what|where would|do you like|want to work|do|go|tackle ... next|today$, what would|do you like|want to work on$, what can i help|do, ^whats|what next$
		does|did that|this help$, does|did that|this help clarify, does that|this make sense$, ^make|makes sense$`,
	questionLists: `
		^questions$, open|clarifying|few|some|two|three|four|five|several|couple|of|quick|remaining questions, questions|decisions|calls for|from|needed|before|i
		things|points|details|items ... decide|confirm|clarify|settle|you|your, clarify|confirm|answer|decide ... things|points|details|these|following, need ... decisions|answers`,

	requests:      "can you|could you|would you|will you|can u|can we|could we|let's|lets|please|pls",
	telling:       "explain|elaborate|tell me|confirm|clarify|remind|describe|why|walk me through|help me understand",
	questionWords: "how|why|what|where|when|which",
	bare:          "explain|elaborate|clarify|tell me|thoughts|suggestions|ideas|opinion|makes sense|sense|sounds good|sound good|correct|agree|wdyt|help|possible",

	announcements: "let me|let's|i'll|i will|i'm going to|i am going to|i need to|i want to check|we'll|i'm checking|i'm now|" +
		"i'm looking|i'm reading|i'm running",
	lookups: "check|checking|look|looking|read|reading|verify|verifying|confirm|confirming|investigate|investigating|" +
		"search|searching|find|trace|tracing|see|inspect|examine|explore|dig|measure|understand|think|debug|" +
		"profile|reproduce|review|scan|compare|diagnose",
	waits: "on it|working on it|waiting|still waiting|one moment|just a moment|give me a moment|one sec|hold on|" +
		"hang on|stand by|standing by|bear with me|checking now|looking into|investigating",
	progress: "now|next|first|then|checking|running|reading|searching|starting|working on|exploring|updating|building",
	promises: "report back|i'll report|i'll let you know|i'll tell you|i'll update you|i'll come back|i'll get back|" +
		"i'll be notified|i'll answer|i'll address|before answering|before i answer",
	underway: "in the background|still running|is running|are running|waiting|when it finishes|once it|once the|" +
		"when they",
	reports: "done|all done|all set|that's done|it's done|finished|completed|fixed|added|updated|removed|renamed|changed|created|implemented|committed|pushed|" +
		"merged|applied|landed|written|i fixed|i added|i updated|i removed|i renamed|i changed|i created|" +
		"i implemented|i wrote|i moved|i replaced|i made|i've|i have added|i have updated|i have fixed",
	courtesies: "ok|okay|sure|got it|understood|alright|all right|perfect|great|good|excellent|nice|thanks|thank you|hmm|" +
		"ah|of course|interesting|makes sense|fair enough",
	praise: "good|great|excellent|fair|nice|sharp|interesting|valid|very good|really good",
	praised: "question|questions|point|points|catch|catches|call|idea|thinking|observation|instinct|eye|feedback|" +
		"challenge|context",
	readiness: "full picture|clear picture|complete picture|everything i need|what i need|enough context|now i understand|" +
		"now i see|here's what i found|here is what i found|i have the context",
	verdicts: "yes|yep|yeah|no|nope|not quite|not yet|not really|correct|right|exactly|exactly right|confirmed|agreed|" +
		"absolutely|definitely|that's right|that's correct|partly|partially|mostly|sort of|kind of|probably|probably not|" +
		"not exactly|not necessarily|not directly|not currently|not anymore|not at all",
	agreements: "you're right|you are right|you're correct|you're absolutely right|you're mostly right|you're partly right|" +
		"you're not wrong|your instinct is right|good call|good catch|fair point|good point|good idea",
	answerLabels: "your question|your other question|your second question|answer to|short answer|honest answer|direct answer|" +
		"straight answer|the answer|tl;dr|in short|verdict",
	advice: "my recommendation|recommendation|i recommend|i'd recommend|i would recommend|" +
		"i'd go with|i'd suggest|i suggest|my take|my pick|my lean|my vote|bottom line",
	causes: "because|root cause|the cause|caused by|the reason|that's why|the issue|the problem|the bug|the culprit|" +
		"found it|due to|so|since",
	addressing: "you|your|shall i|should i|want me",
	clarifying: "clarifying question|clarifying questions|can you clarify|could you clarify|are you referring|i need to know|need more context|don't have enough|" +
		"don't have concrete|don't have context|don't have the context|don't have any context",

	whys: "why|how come|what's causing|what causes|what's wrong|what happened|what's going on",
	auxiliaries: "is|are|was|were|do|does|did|can|could|should|would|will|has|have|whats|isn't|aren't|don't|doesn't|didn't|" +
		"can't|shouldn't|wouldn't|won't|am",
	connectives: "ok|okay|so|and|but|now|also|wait|hmm|btw|actually|then",
	itemNames:   "item|point|question|on #|for #|re #",
	optionNames: "option",
	itemLeads:   "yes to|no to|yes on|no on|yes for|no for|ok to|ok on|for|on|re|as for|about|question|item|point|number",
	theRest:     "the rest|rest is|rest are|the others|everything else|all others",
	resumptions: "continue|go on|go ahead|keep going|carry on|proceed|resume|retry|try again",

	reminders: "can you remind me|could you remind me|remind me|tell me|i forgot|i forget|once more|one more time|" +
		"quick question|by the way",
	proposals: "can we|could we",
	wondering: "understand|would you say|would you recommend",
	pronouns:  "it|this|that|these|those|they|them|here|there",
	moments:   "now|yet|still|anymore|any more|so far|currently|current|today|this time|latest",
	states: "pass|passes|passed|passing|fail|fails|failed|failing|green|done|finished|ready|fixed|working|running|" +
		"stuck|broken|merged|pushed|committed|deployed|status|progress|left|remaining|next|going|happened|" +
		"happening|changed|any update|any updates|any errors|what time|where are we|am i|are we on",
	pasts:  "did",
	whats:  "what|which|whats",
	probes: "is|are|does|do the|do they|has|have",
	checks: "work|works|run|runs|build|builds|compile|compiles|start|succeed|up|down|clean|exist|saved|installed|ok|" +
		"okay",

	introductions: `\b(?:(?:this|these|following|their|his|her|'s) (?:\w+ )?(?:feedback|review|comments?|reply|response|message|email)|` +
		`(?:this|following|(?:here is|here's) (?:the|my|our|an?)) (?:\w+ )?(?:prompt|template|transcript|conversation|ticket)(?: \w+){0,3}|following (?:plan|spec|text)|` +
		`(?:he|she|they|reviewer|it) (?:said|says|wrote|asked|asks|replied)|(?:feedback|review|comments?|reply|response|message) from \S+) ?:$`,
	othersQuestions: `\b(?:questionnaire|survey|faq|quiz|checklist|rubric|headings|(?:these|following|with) sections|(?:example|sample|test) (?:questions|queries|prompts)|` +
		`(?:questions|queries|prompts) (?:like|such as)|ask (?:the )?(?:users?|them|customers?|candidates?|yourself)|` +
		`(?:get|be|been|were) asked|(?:users|people|they|customers) (?:\w+ )?ask)\b[^.?]*:$`,
	questionsFollow: `\b(?:questions?|tell me|wondering|curious)\b`,
	roles:           `(?:you are|you're|act as) (?:an?|the|my) (?:[\w'/+#.-]+,? ){0,5}?(?:\w{3,}(?:er|or|ist|ant)|expert|agent|bot|ai|model|architect|analyst|judge|coach)\b`,
	speakers:        `user|human|assistant|ai|system|customer|agent|bot`,
	programAsks: `[.,:(] ?(?:(?:did|do|have|are|were) you (?:mean|forget|have|run|install|missing|sure|trying|using|intend|want)|` +
		`(?:maybe|perhaps|forgot|missing)\b|(?:is|are|does) (?:the|it|your) [^?]*(?:running|installed|exist|correct|path)\b)[^?]*\?`,
	personAsks:      `(?-i)(?:,| -| —) (?:why|what|how|any|can|should|is th(?:is|at))\b[^.]*\?$`,
	selves:          `(?-i) I `,
	assistantOffers: `\b(?:want me to|would you like|shall i)\b`,

	standing: "from now on|from here on|going forward|in future|in the future|at all times|under no circumstances|under any circumstances|whatever you do|no matter what|" +
		"as a rule|in mind|for the rest of|for this whole|in this repo we|in this project we|every time you|each time you|whenever you|any time you|anytime you|" +
		"before every|after every|before each|after each|before committing|before pushing|before you commit|before you push|" +
		"must|mustn't|should never|should always|should stay|should remain|should only|has to stay|have to stay|needs to stay|need to stay|" +
		"you should not|you shouldn't|we should not|we shouldn't|should not be changed|should not be touched|you may not|you are not to|you're not to|" +
		"to never|to always|you to not|you not to|sure not to|careful not to|try not to|rather you|sure you never|sure you always|sure you don't|sure we don't|" +
		"you can't touch|you can't modify|you can't change|you cannot touch|you cannot modify|you cannot change|need to keep|have to keep|i want every|i want all|is read-only|are read-only|" +
		"off limits|off-limits|is frozen|are frozen|is forbidden|are forbidden|is banned|are banned|not allowed|untouched|hands off|" +
		"i prefer|we prefer|i'd prefer|i always want|i never want|i don't want|i do not want|we don't want|we never|we always|we only use|we don't use|we do not use|" +
		"without asking|without my|without telling|unless i say|unless i ask|unless i tell|ask me before|ask me first|ask before|ask first|check with me",
	bans: "never|always|don't|dont|do not|avoid|refrain from|stop using|stop adding|stop making|stop writing|stop asking|stop running|stop committing|stop pushing|stop changing|remember|make sure to|make sure not|make sure all|make sure every|be sure to|" +
		"make sure you|only work|only write|only use|only ever|only touch|only change|only edit|only modify|only commit|only run|use only|stick to|stick with|prefer|stay out|stay away|stay on|stay in|" +
		"no new|no more|no other|no extra|no external|no force|no breaking|no emoji|no emojis|no comments|no mocks|no changes to|keep|leave|be careful|we use|follow the",
	notBans: "never mind|never seen|never heard|don't worry|dont worry|don't know|dont know|don't think|dont think|don't see|don't understand|don't care|don't have|" +
		"don't we|don't you|don't they|don't i|keep going|keep on|keep working|keep getting|keep seeing|keep it up|leave it|leave as|remember when|remember what|remember how|" +
		"never got|never gets|never works|never worked|never finishes|never returns|always fails|always returns|always shows",
	leads:      "and|but|also|so|just|please|pls|ok|okay|now|note|btw|oh|then|again|can you|could you|let's|lets",
	universals: "all|every|each|any",
	duties:     "should|needs to|need to|has to|have to",
	joins:      "and|but",
	ruleHeads:  "rule|rules|constraint|constraints|convention|conventions|guideline|guidelines|important|reminder|policy|standing instruction|standing instructions",
	picks:      "use|go for|pick|choose|call it|name it|skip the|drop the|option",
	decisions: "go with|going with|went with|let's use|lets use|let's go for|we'll use|we will use|we're using|we are using|i want to use|let's keep|let's stick|let's drop|let's skip|" +
		"let's not|let's call|we'll keep|we'll stick|we'll stay|we're keeping|we're sticking|we're staying|we're dropping|we're switching|we won't|we agreed|decided|settled on|" +
		"i chose|we chose|i choose|i pick|i picked|we picked|i'd rather|i'll take|decision|final call|switch to|instead|rather than|it is then|" +
		"let's do the|go ahead with|we're doing|we'll do|made up my mind|change of plan|changed my mind|scrap that|scratch that",
	refusals: "no|nope|nah|not now|not yet|skip",
}
