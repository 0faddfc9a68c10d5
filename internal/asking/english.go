package asking

// English asks by putting a helping verb before its subject. The more a pair of
// words can also stand in a statement, the nearer the start it has to be:
// "should we" asks anywhere, and "is it" does not in "the trouble is it leaks".
const (
	enHelper  = "is|are|was|were|do|does|did|can|could|should|would|will|shall|has|have|am|" + enDenied
	enDenied  = "isnt|arent|wasnt|werent|doesnt|didnt|cant|couldnt|shouldnt|wouldnt|wont|hasnt|havent|dont"
	enPerson  = "i|we|you|u|they|he|she"
	enThing   = "it|this|that|there|these|those"
	enArticle = "the|a|an|my|our|your|any|all|anything|something|everything"
	enWhat    = "what|why|how|where|when|which|who"
	enOffer   = "i can|could|will|would"
)

var english = language{
	fillers: `ok okay alright and or now yes yeah yep no nope hmm hm hey hi oh ah well wait btw actually anyway just
		cool great nice good thanks sorry please pls quick question first specifically`,
	joiners: "but so also then",
	questions: `
		^why|what|how|which|who|whose, ~why *, ~whats|whys|hows|wheres|whos, whats next|left|wrong|the
		~how|where|when|who ` + enHelper + `, ~what is|are|can|could|should|would|will
		~what * is|are|do|does|did|should|would|can|will, ~which one|ones|of, ~which is|are better|best|faster|right|correct
		~what else|happens|happened|now|next|exactly|other|kind|to, what|how about, what if, ~what you|u recommend|suggest|think
		~how to|come|many|much|long|often|far|big|good|well, ~where to|exactly, ~in|on|from|for|at which|what * is|are|do|does|did|should|would|can, ~which should|would|do i|we|you
		what|why|how|where do|does|did|doesnt|didnt, why|how is|are|isnt|arent|was|were|cant|wont
		what|why|how|where can|could|should|would|will ` + enPerson + `|it|this|that
		^is|are|does|did|was|were|isnt|arent|am *
		^has|will|would|could|should|can|` + enDenied + ` ` + enThing + `|the|my|our|your|they|_
		~is|are|was|were|does|did|has|will|would|could|should|can|` + enDenied + ` it|this|there|they
		~is|was|does|did|will|would|isnt|doesnt|wouldnt that, ~are|were these|those|all|any, ~are|does|did the|my|our|your
		~do|dont|did|didnt|have|havent|are|arent|were|was|cant|couldnt ` + enPerson + `, ~will|would we|i
		^do the|these|those|all * pass|work|need|match|cover|exist|still|fail, ^have the|these|those|all * passed|finished|been
		do|did|should|shall|shouldnt|are|arent we, do|did|should|shall|shouldnt|am|can|could i
		do|dont|did|didnt you|u think|know|mean|have|see|recommend|agree, wouldnt you, ~would you recommend|suggest|say|agree|prefer
		is|are there a|an|any|anything|something|another, is it|this|that possible|ok|okay|safe|worth|better|normal|correct|right|expected
		~any idea|ideas|clue|thoughts|reason|suggestions|concerns|update|updates|news|way|chance, ^anything else|left|missing, ^thoughts$, wdyt`,
	tellMe: `
		~explain, ^elaborate|clarify
		can|could|would you|u explain|elaborate|clarify|describe|confirm|remind
		can|could|would you|u please|pls explain|elaborate|clarify|describe|confirm|remind
		tell|remind me ` + enWhat + `|whether|if|about|more|again|the|your, help me understand, walk me through
		i|im wonder|wondering, am|was wondering, i still|also|just wonder, curious ` + enWhat + `|if|whether
		dont understand|get why|how|what, sure i understand why|how|what, want|like|trying to know|understand ` + enWhat + `|if|whether`,
	embedding: `
		^what i|we|you|a|an|the|follows|matters, ^what * me is, ^how i|we|it|you|the, ^why i|im, ~which is|are|means|was|will|would|makes|should|also|then|i|we|it|you
		nor|neither|than do|did|should|am|are|can i|we, ~do i|we|you$, ~why not$, ~as|like, ~is fine|ok|good, ^does|did|is|are|was|were not|nothing|no|been|able, ^did a|some
		tell me when, ~have you$, ~dont you dare|ever, ~explain ... in the readme|docs|comment|comments|pr|commit
		see|check|know|fix|out|at|on|of whats, ^whats * is, ^it|this|that looks|sounds|worked, ^it|this|that|we|you need|needs|should|must|have|has|cant
		can|could you|u ... do|should we|i`,
	guesses:  `^the|this|that|thats|it|its|there|theres|they|these|those|we|our|my *, ^you mean|are|did|have, can|could we, right|correct$, or not$`,
	verdicts: "yes|yep|no|nope|correct$, not quite|yet|really|exactly",

	waits: `
		say the word, say so|go|which|when, give the word, give me the word|go-ahead|green, ~your call|choice, its|is|thats your call|decision
		awaits|awaiting your, for|need|needs|awaits|awaiting|on your go-ahead|approval|confirmation|decision|call|answer|go|ok|sign-off|input
		tell me which|whether|if|what|when|how|where|and|once|to, let me know which|whether|when|what|how|where|once|your|and
		let me know if you|youd want|like|prefer|rather|would
		~if you|youd want|like|prefer|rather|wish ... ` + enOffer + `, ~if you|youd ... ill, ~if useful|helpful|needed ... ` + enOffer + `
		i can|could ... if you|youd want|like|prefer|rather, i can|could ... if useful|helpful, i can|could ... if that|it helps, ~happy|glad to, im happy|glad to
		want|like me to, ~shall|should i, if you want me, ready to push|commit|merge|proceed|start|deploy|go|continue ... when|whenever you|youre|youve
		^confirm|approve, ^choose|pick one|which|a|an|between, ~once|after you confirm|approve|choose|decide|pick, please confirm|choose|pick|approve|provide|share|paste|send|specify, ^reply|answer with|yes|_
		~paste|send|share ... and ill|i, and share|paste|send the|me, report back what|with|if, i need you, i need ... from you, i need ... to continue|proceed, up to you`,
	addresses:  "i|me|we|you|your|youd|want|which|ok|okay|proceed|ready|sound|sounds|go|prefer|should",
	choosing:   "which|option|options|pick|choose|choice|prefer|either|both, your call",
	explaining: "^why, ^how does|did|come, what does this|that mean, you asked",
	otherwise:  "or",
	courtesies: `
		anything|something else, any|other|more|further|have questions, let me know when you want|are, need anything, if you|youd want|need|like any, more detail|details, what you think
		how can|may i help|assist, happy|glad to help|assist|answer, ^hope, feel free, let me know how it|that goes
		what|where would|do you like|want to work|do|go|tackle ... next|today$, what would|do you like|want to work on$, what can i help|do, ^whats|what next$
		does|did that|this help$, does that|this make sense$, ^make|makes sense$`,
}
